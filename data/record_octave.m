% Record reference values with GNU Octave, for chapter 9 and the tests.
%   octave data/record_octave.m TRUCKS HOUSES EXAMS CHIPS > values.json
% Each file is comma-separated, with or without a header line.
1;

function [X, y] = read_set(path)
  table = dlmread(path, ",", double(isalpha(fileread(path)(1))), 0);
  X = table(:, 1:end-1);
  y = table(:, end);
end

function A = with_ones(X)
  A = [ones(rows(X), 1), X];
end

function [J, grad] = squared(t, A, y, lambda)
  shrunk = [0; t(2:end)];
  J = (sumsq(A * t - y) + lambda * sumsq(shrunk)) / (2 * rows(A));
  grad = (A' * (A * t - y) + lambda * shrunk) / rows(A);
end

function [J, grad] = entropy(t, A, y, lambda)
  shrunk = [0; t(2:end)];
  p = 1 ./ (1 + exp(-A * t));
  J = (lambda * sumsq(shrunk) / 2 - sum(log(p(y == 1))) - sum(log(1 - p(y == 0)))) / rows(A);
  grad = (A' * (p - y) + lambda * shrunk) / rows(A);
end

function t = descend(cost, A, y, alpha, steps, lambda)
  t = zeros(columns(A), 1);
  for k = 1:steps
    [~, grad] = cost(t, A, y, lambda);
    t -= alpha * grad;
  end
end

function t = minimise(A, y, lambda)
  options = optimset("GradObj", "on", "MaxIter", 5000, "TolFun", 1e-15, "TolX", 1e-15);
  t = fminunc(@(t) entropy(t, A, y, lambda), zeros(columns(A), 1), options);
end

paths = argv();
out.version = version();

[X, y] = read_set(paths{1});
A = with_ones(X);
out.inverse = inv(A' * A)(:);
out.linear_cost = squared([-1; 2], A, y, 100);
out.linear_descent = descend(@squared, A, y, 0.01, 1500, 100);
out.normal_equation = (A' * A + diag([0, 100])) \ (A' * y);

[X, y] = read_set(paths{2});
out.sigma = std(X);
out.scaled_descent = descend(@squared, with_ones(zscore(X)), y, 0.01, 400, 0);

[X, y] = read_set(paths{3});
[~, out.logistic_gradient] = entropy([-24; 0.2; 0.2], with_ones(X), y, 0);
out.logistic_descent = descend(@entropy, with_ones(zscore(X)), y, 1, 500, 10);
out.fminunc = minimise(with_ones(X), y, 0);

[X, y] = read_set(paths{4});
[row, column] = find(triu(ones(7)));  % the 28 pairs of powers, by total degree
power1 = (column - row)';
power2 = (row - 1)';
A = (X(:, 1) .^ power1) .* (X(:, 2) .^ power2);
out.regularised_cost = entropy(ones(28, 1), A, y, 10);
out.regularised_fminunc = minimise(A, y, 1);

disp(strrep(jsonencode(out), ',"', ",\n \""));
