% Hundreds of small launches in a row keep their order with the other work between them.
[n, steps] = deal(2500, 300);
start = mod((1:n)' * (1:steps), 11);
[A, expected] = deal(start);
weights = mod((1:steps)' * (1:20), 3);
for pass = 1:3
    for j = 2:steps
        A(:, j) = mod(A(:, j) + circshift(A(:, j - 1), 1), 13);
    end
    totals = A * weights;
    A(:, 1) = mod(totals(:, pass) + randperm(n)' * 0, 13);
end
for pass = 1:3
    for j = 2:steps
        for k = 1:n
            expected(k, j) = mod(expected(k, j) + expected(mod(k - 2, n) + 1, j - 1), 13);
        end
    end
    expected(:, 1) = mod(expected * weights(:, pass), 13);
end
assert(isequal(A, expected));
