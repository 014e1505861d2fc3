% A formula times a vector fuses on either side, through transposes, and its matrix is never stored.
n = 3000;
p = (1:n)';
total = (p .* p') * ones(n, 1);
assert(isequal(total, p * n * (n + 1) / 2));
used = weft.stats();
assert(used.peak_bytes < n^2);

% Whole numbers make every order of summation exact.
for shape = [600 500; 9 30000; 30000 9]'
    for scale = {2, single(2), 2 + 1i}
        X = stored(mod((1:shape(1))' * (1:shape(2)), 7) - 3);
        u = mod((1:shape(2))', 5);
        v = mod((1:shape(1))', 3);
        s = scale{1};
        assert(isequal(s * X * u, stored(s * X) * u));
        assert(isequal(s * X' * v, stored(s * X') * v));
        assert(isequal(v' * (X * s), v' * stored(X * s)));
        assert(isequal(u' * (X' * s), u' * stored(X' * s)));
        assert(isequal((X > 0)' * (s * v), stored(double(X > 0)') * (s * v)));
    end
end

function x = stored(x)
x(1) = x(1);
end

% A few vectors side by side, on either side and through a transpose.
formula = @() mod((1:700)' * (1:600), 11) - 5;
stored = cell2mat(num2cell(formula()));
for count = 2:5
    right = mod((1:600)' * (1:count), 7);
    left = mod((1:count)' * (1:700), 5);
    assert(isequal(formula() * right, stored * right) && isequal(left * formula(), left * stored));
    assert(isequal(formula()' * left', stored' * left'));
    assert(isequal(right' * formula()', right' * stored'));
    assert(isequal(single(formula()) * (1i * right), single(stored * (1i * right))));
end
