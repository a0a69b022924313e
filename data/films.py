"""Synthetic ratings of films that do not exist, by people who do not either."""

from itertools import product
from pathlib import Path

import numpy as np
from scipy.io import savemat

USERS, FEATURES = 600, 10
# A genre's ten first words and eight second words make its 80 titles.
GENRES = {
    "action": (
        "Iron Final Rogue Burning Double Midnight Steel Zero Wild Red",
        "Convoy Pursuit Getaway Ambush Throttle Standoff Heist Airlift",
    ),
    "romance": (
        "Summer Paper Second Winter Quiet Distant Secret Borrowed April Lantern",
        "Letters Waltz Promise Serenade Courtship Postcards Vows Rendezvous",
    ),
    "comedy": (
        "Accidental Clumsy Instant Spare Backwards Rented Sleepy Bogus Tiny Loud",
        "Uncle Mayor Picnic Llama Plumber Reunion Butler Orchestra",
    ),
    "horror": (
        "Hollow Pale Creeping Buried Silent Rotten Thirteenth Crooked Drowned Locked",
        "Cellar Lodger Marsh Puppet Attic Lullaby Orchard Chapel",
    ),
    "science fiction": (
        "Orbital Quantum Frozen Outer Twin Neon Lunar Synthetic Last Solar",
        "Colony Signal Drifter Archive Relay Outpost Android Ark",
    ),
}
TITLES = [
    f"{first} {second} ({genre})"
    for second_at, first_at in product(range(8), range(10))
    for genre, (firsts, seconds) in GENRES.items()
    for first, second in [(firsts.split()[first_at], seconds.split()[(first_at + second_at) % 8])]
]


def write(folder: Path) -> None:
    """Write films.mat and film_titles.txt. A rating is quality, generosity, taste and noise."""
    rng, count = np.random.default_rng(0), len(TITLES)
    genre = np.eye(len(GENRES))[np.arange(count) % len(GENRES)]
    X = genre - genre.mean(axis=0) + rng.normal(0, 0.12, genre.shape)
    Theta = rng.normal(0, 0.9, (USERS, len(GENRES)))
    stars = rng.normal(3.3, 0.35, (count, 1)) + rng.normal(0, 0.3, USERS) + X @ Theta.T
    stars = np.clip(np.round(stars + rng.normal(0, 0.5, stars.shape)), 1, 5)
    seen = np.geomspace(0.6, 0.02, count)
    seen[-60:] = 0.002  # films that almost nobody has seen
    R = rng.random(stars.shape) < np.outer(seen, rng.uniform(0.4, 1.6, USERS))
    R[np.arange(count), rng.integers(USERS, size=count)] = True
    # Stand-ins for the course's half-trained parameters, on which ex8 tries the cost.
    params = {"X": rng.normal(0, 0.6, (count, FEATURES)).round(2)}
    params["Theta"] = rng.normal(0, 0.6, (USERS, FEATURES)).round(2)
    table = {"Y": (stars * R).astype(np.uint8), "R": R.astype(np.uint8)}
    savemat(folder / "films.mat", table | params, do_compression=True)
    lines = [f"{k} {title}\n" for k, title in enumerate(TITLES, 1)]
    (folder / "film_titles.txt").write_text("".join(lines), "utf-8", newline="\n")
