% Small complex arrays have loops of their own, which must give the bits that kernels do.
values = [0, -0, 1.5, -7, Inf, NaN];
[x, y, u, v] = ndgrid(values);
a = complex(x(:), y(:));
b = complex(u(:), v(:));
pairs = {a, b; a, u(:); x(:), b; 1i, b; a, complex(2, Inf); 3, b; a, 0; -2i, u(:)};
for operation = {@times, @rdivide}
    for row = 1:size(pairs, 1)
        [left, right] = pairs{row, :};
        small = operation{1}(left, right);
        large = operation{1}(twice(left), twice(right));
        assert(isequaln(described(twice(small)), described(large)));
    end
end

function x = twice(x)
if ~isscalar(x), x = x([1:end, 1:end]); end
end

% The reciprocals show the signs of zeros.
function parts = described(z)
parts = [real(z), imag(z), 1 ./ real(z), 1 ./ imag(z)];
end
