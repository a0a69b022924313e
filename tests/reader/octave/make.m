% Writes the files beside it: octave make.m
save_header_format_string("# Created by Octave 7.3.0");
X = [1.5 2; 3 -4; 5 6e-3; 7 8; 0 1]; y = [10; 20; 30; 45; 50];
save default.mat X y
table = [X y];
save -ascii ascii.mat table
note = "two words"; cells = {[9; 9; 9; 9; 9], "a"}; s.y = [1; 1; 1; 1; 1]; s.w = 2; m = 5;
X = sparse(X); y = int32(y);
save mixed.mat note cells s m y X
X = 0:0.1:0.4; y = logical([0; 1; 1; 0; 1]);
save range.mat X y
X = full(table(:, 1:2)); Y = eye(3)([1 3 2 1 2], :);
save one_hot.mat X Y
save -binary binary.mat X
