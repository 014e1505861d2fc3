% Many turns of this loop are pending at once. Their kernels must not double with each.
A = mod((1:64)' * (1:64), 9);
expected = num2cell(A);
for k = 1:130
    A(:, 2:end) = A(:, 2:end) - k;
    A(end:-1:1) = A(:);
end
for k = 1:130
    expected(:, 2:end) = num2cell(cell2mat(expected(:, 2:end)) - k);
    expected(end:-1:1) = expected(:);
end
assert(isequal(A, cell2mat(expected)));
