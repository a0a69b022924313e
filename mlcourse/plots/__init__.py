"""The book's figures. matplotlib is imported only when one is drawn."""
