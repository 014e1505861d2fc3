"""The grammar of random array programs.

A value has a kind, and each form keeps its kind's promise, so that every tier must give the same
bits however it groups a sum:

    whole    small whole doubles or singles, and never -0
    total    what a fold of those gives: larger, but still exact
    real     doubles or singles of any value, NaN, Inf and -0 too, from correctly rounded operations
    mask, integer, complex, half, text

Only `rounded` values may differ in their last digits. They are shown and never used.

In a form, <kind> is an expression of the current size, <kind?> one that expands to it, <kind~> one
with two dimensions swapped, and <kind.> a scalar; `same` is the kind being made. $kind is a
variable, the same wherever it recurs, and $kind2 another. `c` is a real number and `w` a whole one.
DIM is a dimension, LEN its extent, SIZE the size, and INT the program's integer class. `x[[k]]`
indexes along DIM alone. Forms are separated by ¦.
"""


def forms(text: str) -> list[str]:
    return [" ".join(form.split()) for form in text.split("¦")]


SCALARS = {
    "whole": forms("0¦1¦2¦-3¦7¦w¦w¦single(4)"),
    "real": forms("c¦c¦0.5¦-2.25¦0.1¦3¦4¦1¦-1¦0¦-0¦NaN¦Inf¦-Inf¦single(0.3)¦1e10"),
    "mask": forms("true¦false¦w > 0"),
    "integer": forms("INT(3)¦INT(w)¦INT(0)¦INT(-1)¦intmax('INT')¦intmin('INT')"),
    "complex": forms("1i¦0.5 - 2i¦c * 1i¦complex(c, 0)"),
    "half": forms("half(c)¦half(3)"),
    "text": forms("'e'¦' '"),
}

SOURCES = {
    "whole": forms("""
        randi([-9 9], SIZE) ¦ randi([-9 9], SIZE) ¦ randi([0 5], SIZE) ¦
        randi([-9 9], SIZE, 'single') ¦ reshape(mod((1:prod(SIZE)) * 5, 19) - 7, SIZE) ¦
        zeros(SIZE) ¦ w * ones(SIZE) + 0 ¦ ones(SIZE, 'single') ¦
        mod(along(1:LEN, DIM), 11) + zeros(SIZE) ¦ reshape(eye(LEN, OTHERS), SIZE)"""),
    "real": forms("""
        special(SIZE) ¦ special(SIZE) ¦ single(special(SIZE)) ¦ 8 * rand(SIZE) - 4 ¦ rand(SIZE) ¦
        rand(SIZE, 'single') - 0.25 ¦ reshape(1:prod(SIZE), SIZE) ¦ c * ones(SIZE) ¦ NaN(SIZE) ¦
        reshape(linspace(-2, 3, prod(SIZE)), SIZE) ¦ reshape(prod(SIZE):-1:1, SIZE) - 9 ¦
        reshape(0.1:0.1:prod(SIZE) / 10 + 0.05, SIZE)"""),
    "mask": forms("""
        rand(SIZE) < 0.5 ¦ rand(SIZE) < 0.5 ¦ rand(SIZE) < 0.002 ¦ rand(SIZE) < 0.99 ¦ true(SIZE) ¦
        false(SIZE)"""),
    "integer": forms("""
        INT(randi([-9 9], SIZE)) ¦ randi(100, SIZE, 'INT') ¦ zeros(SIZE, 'INT') ¦
        INT((2 * rand(SIZE) - 0.8) * double(intmax('INT'))) ¦ INT(50 * special(SIZE))"""),
    "complex": forms("""
        complex(rand(SIZE), randi([-1 1], SIZE)) ¦ special(SIZE) + 1i * randi([-2 2], SIZE) ¦
        complex(rand(SIZE, 'single') - 0.5, single(2))"""),
    "half": forms("half(special(SIZE)) ¦ half(300 * rand(SIZE))"),
    "text": forms("char(randi([32 122], SIZE))"),
}

# These move elements about, and so suit every kind.
MOVES = forms("""
    circshift(<same>, <shift>, DIM) ¦ circshift(<same>, <shift>, DIM) ¦ circshift(<same>, [1 -2]) ¦
    flip(<same>, DIM) ¦ rot90(<same>, 2) ¦ fftshift(<same>, DIM) ¦ $same[[<order>]] ¦
    $same[[<order>]] ¦ reshape(<same>, SIZE) ¦ reshape(<same~>, SIZE) ¦ permute(<same~>, SWAP) ¦
    cat(DIM, $same[[2:end]], $same2[[1:min(1, end)]]) ¦
    cat(DIM, $same[[1:2:end]], $same2[[2:2:end]]) ¦ reshape($same(end:-1:1), SIZE) ¦
    reshape($same(randi(max(numel($same), 1), SIZE)), SIZE) ¦
    reshape($same(mod(<whole> * 37, numel($same)) + 1), SIZE) ¦
    repmat($same[[1:min(1, end)]], size(along(1:LEN, DIM))) ¦ chosen(<mask>, <same>, <same>) ¦
    gather(gpuArray(<same>))""")

FORMS = {
    "whole": forms("""
        mod(<total>, 13) + 0 ¦ mod(<total>, 7) - 3 ¦ mod(<total>, 7) - 3 ¦
        max(min(<total>, 9), -9) + 0 ¦ max(min(<total>, 9), -9) + 0 ¦ rem(<total>, 5) + 0 ¦
        round(max(min(<real>, 9), -9)) + 0 ¦ max(<whole>, <whole?>) ¦ min(<whole?>, <whole>) ¦
        abs(<whole>) ¦ sign(<whole>) ¦ 0 - <whole> ¦ <mask> + <mask?> ¦ double(<mask>) ¦
        single(<whole>) ¦ double(<whole>) ¦ double(mod(<integer>, 9)) ¦ floor(<whole> / 2) ¦
        cummax(<whole>, DIM) ¦ cummin(<whole>, DIM, 'reverse') ¦ sort(<whole>, DIM) ¦
        movmax(<whole>, 3, DIM) ¦ double(bitand(abs(<whole>), 6)) ¦
        scan(@(a, b) max(a, b), <whole>, 'Dim', DIM) ¦ cumprod(1 - 2 * <mask>, DIM)"""),
    "total": forms("""
        <whole> + <whole?> ¦ <whole?> - 2 * <whole> ¦ <whole> .* <whole?> + 0 ¦ <whole> .^ 2 ¦
        <whole> .^ 3 ¦ 2 .^ abs(<whole>) ¦ <whole> - <folded> ¦ <whole> + <folded> ¦
        cumsum(<whole>, DIM) ¦ cumsum(<whole>, DIM, 'reverse') ¦ cumsum(<mask>, DIM) ¦
        cumsum(cummax(<whole>, DIM) - <whole>, DIM) ¦
        scan(@(a, b) a + b, <whole>, 'Dim', DIM, 'reverse') ¦ segment_sums(<whole>, <mask>, DIM) ¦
        filter(1, [1 1], <whole>, [], DIM) + 0 ¦ filter([1 -2 1], 1, <whole>, [], DIM) + 0 ¦
        convn(<whole>, <kernel>, 'same') + 0 ¦ movsum(<whole>, [2 1], DIM) ¦
        cat(DIM, $whole[[1:min(1, end)]], diff($whole, 1, DIM)) ¦
        circshift($whole, 1, DIM) + circshift($whole, -1, DIM) - 2 * $whole + 0 ¦
        ranks(<real>, DIM) ¦ polyval([1 -2 3], <whole>) ¦ double(<text>) ¦
        reshape(accumarray(randi(max(prod(SIZE), 1), prod(SIZE), 1), $whole(:), [prod(SIZE) 1]),
            SIZE)"""),
    # These have extent 1 along DIM.
    "folded": forms("""
        sum(<whole>, DIM) ¦ sum(<whole>, DIM) ¦ sum(<whole> .* <whole?>, DIM) + 0 ¦
        sum(<mask>, DIM) ¦ max(<whole>, [], DIM) ¦ min(<whole>, [], DIM) ¦ sum(<whole>, 'all') ¦
        sum(column(sum(<whole>))) ¦ nnz(<mask>) ¦ sum($whole(<mask>), 'all') ¦
        dot(<whole>, <whole>, DIM) + 0 ¦ prod(1 - 2 * <mask>, DIM) ¦ any(<real> > 3, DIM) ¦
        all(<real>, DIM) ¦ position(@max, <real>, DIM) ¦ position(@min, <integer>, DIM) ¦
        reduce(@(a, b) a + b, <whole>, 'Dim', DIM, 'Init', {0}) ¦ sum($whole(1:min(3, end))) ¦
        sum(<whole> ./ <mask> .* <mask>, DIM, 'omitnan') * 0 < 1"""),
    "real": forms("""
        <real> + <real?> ¦ <real?> - <real> ¦ <real> .* <real?> ¦ <real?> ./ <real> ¦
        <real> ./ <real?> ¦ <real> .* <real?> + <real?> ¦ -<real> ¦ <real> .^ 2 ¦ 1 ./ <real> ¦
        <real> .* <mask?> ¦ <real> + 0 ¦ <real> * 1 ¦ $real - $real ¦ <whole> ¦ <total> / 8 ¦
        abs(<real>) ¦ sign(<real>) ¦ floor(<real>) ¦ ceil(<real>) ¦ round(<real>) ¦ fix(<real>) ¦
        sqrt(abs(<real>)) ¦ sqrt($real .* $real + 1) ¦ max(<real>, <real?>) ¦ min(<real?>, <real>) ¦
        max(<real>, <real?>, 'includenan') ¦ mod(<real>, <real?>) ¦ rem(<real>, <real?>) ¦
        mod(<real>, 2) ¦ mod(<total>, <whole?>) ¦ single(<real>) ¦ double(<real>) ¦
        double(<integer>) ¦ single(<integer>) ¦ double(<half>) ¦ real(<complex>) ¦
        imag(<complex>) + 0 ¦ <real> - max(<real>, [], DIM) + 0 ¦ <real> + mean(<whole>, DIM) ¦
        <real> - median(<whole>, DIM) ¦ cummax(<real>, DIM) + 0 ¦
        cummin(<real>, DIM, 'includenan') + 0 ¦ cumsum(<whole> ./ <mask>, DIM) ¦
        <real> + sum(<whole> ./ <mask>, DIM) ¦ sort(<real>, DIM, 'descend') ¦
        discretize(<real>, [-5 -1 0 0.5 2 7]) ¦ discretize(<real>, -4:4) ¦ pow2(<real>, 3) ¦
        round(<real>, 1) ¦ bsxfun(@minus, <real>, <real?>) ¦ mixed(<real>, <real?>) ¦
        <real> + rand(SIZE) ¦ cumtrapz(1, <whole>, DIM) + 0 ¦
        scan(@(a, b) chosen(isnan(b), a, b), <real>, 'Dim', DIM)"""),
    "mask": forms("""
        <real> <relation> <real?> ¦ <whole?> <relation> <whole> ¦ <whole> <relation> <whole?> ¦
        <integer> <relation> <real?> ¦ <integer> <relation> <integer?> ¦ <text> <relation> 'm' ¦
        <half> <relation> <real?> ¦ <complex> == <complex?> ¦ $real == $real ¦ ~<mask> ¦
        <mask> & <mask?> ¦ <mask?> | <mask> ¦ xor(<mask>, <whole?>) ¦ logical(<integer>) ¦
        isnan(<real>) ¦ isinf(<real>) ¦ isfinite(<complex>) ¦ max(<mask>, <mask?>) ¦
        <mask> & any(<mask>, DIM) ¦ <mask> | all(<mask>, DIM) ¦ ismember(<real>, [0 1 2.5 -3]) ¦
        $whole == max($whole, [], DIM) ¦ cummax(<mask>, DIM) ¦ mod(<total>, 2) == 0"""),
    "integer": forms("""
        <integer> + <integer?> ¦ <integer?> - <integer> ¦ <integer> .* <integer?> ¦
        <integer> ./ <integer?> ¦ <integer> .* double(<real?>) ¦ double(<real?>) - <integer> ¦
        <integer> ./ double(<real?>) ¦ <integer> + <mask?> ¦ -<integer> ¦ abs(<integer>) ¦
        sign(<integer>) ¦ <integer> .^ 2 ¦ mod(<integer>, <integer?>) ¦ rem(<integer>, 7) ¦
        max(<integer>, <integer?>) ¦ min(<integer>, double(<real?>)) ¦ INT(<real>) ¦
        INT(<real> * 1e9) ¦ INT(<total>) ¦ INT(<mask>) ¦ INT(<other>(<integer>)) ¦
        INT(<other>(<real> * 99)) ¦ <bits>(<integer>, <integer?>) ¦ bitcmp(<integer>) ¦
        bitshift(<integer>, double(<whole?>)) ¦ idivide(<integer>, INT(3), 'floor') ¦
        cumsum(<integer>, DIM) ¦ cummax(<integer>, DIM) ¦ sort(<integer>, DIM) ¦
        <integer> - sum(<integer>, DIM, 'native') ¦ <integer> - min(<integer>, [], DIM)"""),
    "complex": forms("""
        <complex> + <complex?> ¦ <real?> - <complex> ¦ <factor> .* <factor> ¦ <factor> .* <real?> ¦
        <factor> ./ <factor> ¦ <real?> ./ <factor> ¦ -<complex> ¦ <factor> .^ 2 ¦
        <factor> * (0.5 - 2i) ¦ <factor> * 0 ¦ conj(<complex>) ¦ complex(<real>, <real>) ¦
        <real> + 1i * <real?> ¦ sqrt(<real>) ¦ sqrt(<whole> + 9) ¦ single(<complex>) ¦
        sqrt(min(abs(<whole>) ./ (abs(<whole?>) .* <whole>.^2), 9)) ¦
        $complex + conj($complex) ¦ <real> ¦ cumsum(<whole> + 1i * <whole>, DIM) + complex(0, 0) ¦
        <complex> - sum(complex(<whole>, <whole>), DIM)"""),
    # Whether a pending array is real is not known until something asks, and Inf * 0i is NaN.
    "factor": forms("<complex> + 0.37i ¦ complex(<real>, <real>) ¦ examined(<complex>)"),
    "half": forms("""
        <half> + <half?> ¦ <half> .* <half?> ¦ <half> ./ <half?> ¦ half(<real>) ¦ -<half> ¦
        max(<half>, <half?>) ¦ sqrt(abs(<half>)) ¦ <half> * 3"""),
    "text": forms("char(abs(<whole>) + 97) ¦ sort(<text>, DIM) ¦ upper(<text>)"),
    # Functions of x, whose derivatives are exact but for shares between tied extremes.
    "smooth": forms("""
        <smooth> + <smooth> ¦ replaced(<smooth>, ceil(numel(x) / 3), 2) ¦
        <smooth> .* circshift(x, 1, DIM) ¦ <smooth> - x(end) ¦
        matrix(<smooth>) * ones(size(matrix(x), 2), 1) + x ¦ <smooth> + sum(x(<mask>)) ¦
        permute(permute(<smooth>, SWAP) * 2, SWAP) ¦ <smooth> .* <smooth> ¦
        <smooth> .* double(<whole?>) ¦ <smooth> - sum(<smooth>, DIM) ¦ <smooth> .^ 2 ¦
        abs(<smooth>) ¦ max(<smooth>, <smooth>) ¦ <smooth> - max(<smooth>, [], DIM) ¦
        cumsum(<smooth>, DIM) ¦ cummax(<smooth>, DIM) ¦ circshift(<smooth>, <shift>, DIM) ¦
        flip(<smooth>, DIM) ¦ x[[<order>]] ¦ convn(<smooth>, <kernel>, 'same') ¦
        chosen(<mask>, <smooth>, <smooth>) ¦ cat(DIM, x[[2:end]], x[[1:min(1, end)]] * 3) ¦
        sort(<smooth>, DIM) ¦ filter(1, [1 -1], <smooth>, [], DIM) ¦
        scan(@(a, b) a + b, <smooth>, 'Dim', DIM) ¦
        reshape(x(mod(<whole> * 37, numel(x)) + 1), SIZE) ¦ stepped(<smooth>, DIM)"""),
    "rounded": forms("""
        <elementary>(<whole> / 10 + <whole?> / 200) ¦ <elementary>(<whole> / 4) ¦ log(<real>) ¦
        log10(<whole>) ¦ tanh(<real>) ¦ atan2(<real>, <real?>) ¦ abs(<complex>) ¦
        hypot(<real>, <real?>) ¦ <whole> .^ (<whole?> / 4) ¦ <real> .^ <exponent> ¦
        exp(1i * <whole>) ¦ exp($whole) ./ sum(exp($whole), DIM) ¦ sum(exp(<whole> / 7), DIM) ¦
        cumsum(1 ./ (<whole> .^ 2 + 0.3), DIM) ¦ var(<whole>, 0, DIM) ¦ vecnorm(<whole>, 2, DIM) ¦
        fft(<whole>, [], DIM) ¦ fft2(<whole> + 1i * <whole>) ¦
        ifft(fft(<whole>, [], DIM), [], DIM) ¦ filter(0.3, [1 -0.7], <whole>, [], DIM) ¦
        movmean(<whole>, 5, DIM) ¦ interp1(-12:12, mod(0:24, 5), <whole> / 3) ¦
        randn(SIZE) + <whole> ¦ cumprod(1 + double(<whole>) / 1e5, DIM) ¦ norm(column(<whole>))"""),
}

WORDS = {
    "relation": forms("<¦<=¦>¦>=¦==¦~="),
    "bits": forms("bitand¦bitor¦bitxor"),
    "other": forms("int8¦uint8¦int16¦uint16¦int32¦uint32¦int64¦uint64"),
    "shift": forms("1¦-1¦1¦-1¦2¦-7¦w¦floor(LEN / 2)¦LEN + 1"),
    "kernel": forms("[1 2 1]¦[1; -1]¦[1 0 -1; 2 1 0; 0 1 1]¦ones(5, 4)¦[0 1 0; 1 -4 1; 0 1 0]"),
    "exponent": forms("3¦4¦-1¦-2¦0.5¦1.5¦0¦1¦c"),
    "elementary": forms("""
        sin ¦ cos ¦ exp ¦ expm1 ¦ log1p ¦ tanh ¦ sinh ¦ atan ¦ asin ¦ acosh ¦ erf ¦ erfc ¦ sqrt ¦
        log2"""),
    # Functions of the library, called with one argument of any kind.
    "library": """
        any all cummax cummin cumsum diff double fliplr flipud isempty
        isfinite isreal isvector length max min median mode ndims nnz nonzeros not numel sign size
        sort sortrows squeeze transpose ctranspose uminus unique find logical single int16 char
        conj real floor round fix triu rot90 shiftdim ifftshift issorted range bounds allfinite
        anynan ismissing rmmissing nextpow2 isrow vertcat numunique""".split(),
    "statistic": """
        sum mean var std rms trapz cumtrapz gradient del2 normalize rescale vecnorm nanmean abs
        angle detrend iqr unwrap fft ifft fft2 ifftn sind cospi sinc erfcx sigmoid relu hilbert
        """.split(),
    # Subscripts that pick LEN elements.
    "order": forms("""
        end:-1:1 ¦ [2:end, 1:min(1, end)] ¦ min((1:end) + 1, end) ¦ max((1:end) - 2, 1) ¦
        mod((1:end) * 7, end) + 1 ¦ randperm(LEN) ¦ ceil((1:end) / 2) ¦ ones(1, LEN) ¦ 1:end"""),
}

# Subscripts along one dimension, of extent LEN.
SUBSCRIPTS = forms("""
    : ¦ : ¦ : ¦ : ¦ 2:LEN ¦ 1:LEN - 1 ¦ 2:LEN - 1 ¦ 3:LEN ¦ LEN:-1:2 ¦ 1:2:LEN ¦ 2:3:LEN ¦
    LEN:-2:1 ¦ 1:min(1, LEN) ¦ max(LEN, 1):LEN ¦ 1:floor(LEN / 2) ¦ floor(LEN / 2) + 1:LEN ¦
    [3:LEN, 1:min(2, LEN)] ¦ mod((1:LEN - 1) * 7, LEN) + 1 ¦ mod(1:LEN, 3) > 0 ¦ int32(LEN:-1:1) ¦
    ceil((1:LEN) / 3) ¦ min(abs(w) + 1, LEN + 1):LEN""")

# Each leaves the size and kind of every variable as they were, and may stand in a loop.
UPDATES = forms("""
    $same(randi(numel($same), SIZE)) = $same ¦ $same(end:-1:1) = $same(:) ¦
    $same[[<order>]] = $same ¦ $whole(mod($whole, numel($whole)) + 1) = $whole ¦
    $mask($mask) = $mask2($mask) ¦ $mask($mask2) = ~$mask($mask2) ¦ $mask($mask) = false ¦
    $same(:, :) = matrix(<same>) ¦ $same = reshape(column(<same>), SIZE) ¦
    $same[[end + 1]] = $same[[1]]; $same[[1]] = [] ¦
    $same = cat(DIM, $same[[end]], $same, $same[[1]]); $same = $same[[3:end]] ¦
    $same[[1]] = $same[[min(2, end)]]; $same[[end]] = $same[[max(end - 1, 1)]] ¦
    $same(1, :) = <same.>; $same(:, 1) = <same.>; $same(end, :) = $same(1, :) ¦
    $real[[2:2:end]] = $real[[1:2:end - 1]] - $real[[2:2:end]] ¦
    $real[[1]] = $real[[1]] .* $real[[end]] - $real2[[1]]; $real2[[end]] = $real[[1]] + 1 ¦
    kept = $real[[1]] + 1; $real[[1]] = kept; $real[[end]] = $real[[end]] - flip(kept) ¦
    $real[[1:3:end]] = flip($real[[1:3:end]], DIM) + $real[[1:3:end]] ¦
    $real(ceil(end / 2)) = $real(ceil(end / 2)) + $real2(1) ¦ $real(<mask>) = double(<integer.>) ¦
    $integer(<mask>) = <real.> ¦ $integer(:) = <real> ¦ $complex[[1:2:end]] = $real[[1:2:end]] ¦
    $complex(<mask>) = <real.> ¦ $real = $real ./ max(abs($real(:))) ¦ $real = $real - $real(1) ¦
    $whole = $whole - sign(sum($whole(:))); $whole = max(min($whole, 9), -9) ¦
    $whole = max(min(convn($whole, <kernel>, 'same'), 9), -9) + 0 ¦ $real = sqrt(abs($real - 1)) ¦
    $real = max($real - 1, -9); tally = tally + isreal(sqrt($real)) ¦
    hoard($same); $same = <same>; $same2 = hoard() ¦
    later = @() $same; $same(1) = <same.>; $same2 = later() ¦ $same = through_eval($same) ¦
    $same = <same> ¦ $same = <same> ¦ $same = <same> ¦ $same(:) = <same> ¦ $same(<mask>) = <same.> ¦
    picked = <mask>; $same(picked) = $same2(picked) ¦
    picked = <mask>; $real(picked) = $real(picked) .* $real2(picked) + c ¦
    $real($real < 0) = -$real($real < 0) ¦ picked = $real > 0; $real(picked) = sqrt($real(picked)) ¦
    picked = <mask>; $same(picked) = flip($same(picked)) ¦
    picked = any(matrix(<mask>), 2); $same(picked, :) = $same2(picked, :) ¦
    picked = all(matrix(<mask>), 1); $real(:, picked) = sqrt(abs(c - $real(:, picked))) ¦
    picked = any(matrix(<mask>), 2); $same(picked', :) = <same.>; show(0, $same2(picked, :)) ¦
    picked = any(matrix(<mask>), 2); show(0, sum($whole(picked, :) .* $whole2(picked, 1))) ¦
    $same[[mod(1:LEN, 3) > 0]] = <same.> ¦ $same = $same[[ [1, 1:end - 1] ]] ¦
    places = find(<mask>); $same(places) = $same2(places) ¦
    $same(randi(numel($same), SIZE)) = <same> ¦ $same(ceil(end / 2)) = <same.> ¦
    $same(1) = $same2(end) ¦ $same[[2:end]] = $same[[1:end - 1]] ¦
    $same[[1:end - 1]] = $same2[[2:end]] ¦ $same[[end:-1:1]] = $same ¦ $same[[<order>]] = <same> ¦
    $same[[1]] = $same[[end]] ¦ $same[[end]] = <same.> ¦ $same[[ [1 end] ]] = $same[[ [end 1] ]] ¦
    $same[[1:2:end]] = <same.> ¦ $same[[mod(k, end) + 1]] = $same2[[mod(3 * k, end) + 1]] ¦
    $real[[2:end - 1]] = ($real[[1:end - 2]] + $real[[3:end]]) / 2 - $real2[[2:end - 1]] / 8 ¦
    $real(2:end - 1, 2:end - 1, :) = ($real(1:end - 2, 2:end - 1, :) + $real(3:end, 2:end - 1, :) +
        $real(2:end - 1, 1:end - 2, :) + $real(2:end - 1, 3:end, :)) / 4 ¦
    $real = $real + 0.2 * (circshift($real2, 1, DIM) - circshift($real2, -1, DIM)) ¦
    $real[[2:end]] = $real[[2:end]] - c * diff($real2, 1, DIM) ¦ $real = $real / 2 + k ¦
    $real[[1]] = 2 * $real[[min(2, end)]] - $real[[min(3, end)]] ¦
    $whole = mod($whole + circshift($whole2, 1, DIM) + k, 11) ¦
    kept = $same; $same = $same2; $same2 = kept ¦ [$same, $same2] = deal(<same>, $same) ¦
    $same = replaced($same, ceil(numel($same) / 3), <same.>) ¦
    box.item = $same; box.item[[1]] = <same.>; $same2 = box.item ¦
    list = {$same, <same>}; list{1}(end) = list{2}(1); $same2 = list{1} ¦
    tally = tally + double(sum(<whole>, 'all')) ¦ tally = tally + double($whole(end)) ¦
    tally = max([tally, double(max(column(<total>)))]) ¦ history(k) = sum($whole(:)) ¦
    history(k) = $whole(ceil(end / 3)) ¦ history(end + 1) = nnz(<mask>) ¦
    if any(column(<mask>)), $same = <same>; end ¦ if <mask>, tally = tally + 1; end ¦
    if mod(k, 3) == 0, $same = <same>; end ¦ c = c / 2 + 1 ¦ w = mod(w + k, 5) ¦
    w = double(mod(sum(<whole>, 'all'), 5)) ¦ $real = $real + rand(SIZE) ¦
    apply = @(x) x .* $real2 - c; $real = apply($real)""")

# Loops over elements, which read and write arrays that may still be pending.
WALKS = forms("""
    pile = $same(:, :); for i = 1:5, old = pile; pile = [pile; $same2(1, :)]; end, show(0, old);
        show(0, pile) ¦ pile = $same; for i = 1:9, pile[[end + 1]] = pile[[i]]; end, show(0, pile) ¦
    pile = []; for i = 1:4, pile = [pile, column(<same>)]; end, show(0, pile(:, [2 4])) ¦
    pile = column(<same>); for i = 1:min(numel(pile), 4), pile(i) = []; pile(end + 1) = $same(i);
        end, show(0, pile) ¦
    for i = 1:min(numel($real), 150), $real(i) = 90 - i; if mod(i, 60) == 0, unused = rooted($real);
        end, end ¦ for i = 2:min(numel($real), 300), $real(i) = $real(i - 1) / 2 + $real2(i); end ¦
    for i = 1:min(numel($whole), 300), tally = tally + double($whole(end + 1 - i)); end ¦
    for i = 1:min(numel($same), 150), $same(i) = $same2(end + 1 - i); end ¦
    for j = 1:min(size($real, 2), 40), for i = 1:min(size($real, 1), 40), $real(i, j) = $real2(i, j)
        * c + i; end, end ¦
    for i = 2:min(LEN, 20), $real[[i]] = $real[[i]] - $real[[i - 1]] / 2; end ¦
    for i = 1:min(LEN, 20), $same[[i]] = $same2[[end + 1 - i]]; end ¦
    for line = $whole(:, 1:min(end, 9)), tally = tally + double(sum(line)); end""")

# Most of these fail, on some values or sizes, and must do so at their own line.
RISKS = forms("""
    rooted(<real>) ¦ rooted(double(<integer>)) ¦ rooted(<total>) ¦ $same(<whole>) ¦
    $same(abs(<whole>) + 1) ¦ $same[[2:end + 1]] ¦ $same(<real>) ¦
    $same(ranks(<real>, DIM) + numel($same) - LEN + (w > 0)) ¦
    $same[[abs($whole(1:min(end, LEN))) + 1]] ¦ logical(<real>) ¦ ~<real> ¦ <real> & <mask> ¦
    bitand(<whole>, 3) ¦ bitxor(<real>, 1) ¦ gammaln(<whole>) > 1.1 ¦ realsqrt(<real>) ¦
    mod(sqrt(<whole>), 2) ¦ int8(<whole>) + uint8(1) ¦ <real> + $real[[2:end]] ¦
    reshape(<same>, 7, []) ¦ [$same; $same(:, 2:end)] ¦ accumarray(column(<whole>), 1) ¦
    sub2ind([9 9], <whole>, <whole>) ¦ $same([column(<mask>); true]) ¦ spoiled($real, <mask>) ¦
    erf(sqrt(<whole>)) > 0.6 ¦ <integer> + <complex> ¦ char(<real>)""")
FAILING_UPDATES = forms("""
    $same(<whole>) = <same.> ¦ $same(<mask>) = $same2(<mask>) ¦ $real = spoiled($real, <mask>) ¦
    $same[[1:end - 1]] = <same> ¦ $mask(:) = logical(<real>) ¦
    for i = 1:5, $real = $real + 1; assert(i < 4 || ~any(column(<mask>)), 'stopped'); end""")

# Results whose size is their own.
ENDS = forms("""
    second(@max, <same>) ¦ second(@unique, <whole>) ¦ second(@find, <same>) ¦
    second(@sort, real(<same>)) ¦ second(@min, $real(<mask>)) ¦
    sparse(double(matrix(<whole>)))' * double($whole(:, 1)) + 0 ¦ $same(1:2:end)' ¦
    $same(:, [], :) ¦ $same([1 end; end 1]) ¦ $same(:, end, end) ¦ $same(:, :)' ¦
    $same(ones(3, 1), :) ¦ $same($mask)' ¦ [$same($mask); $same2(~$mask)] ¦
    $same[[any(matrix(permute(<mask>, [DIM, setdiff(1:3, DIM)])), 2)]] ¦
    permute(repmat(<same>, [1 1 1 2]), [4 2 1 3]) ¦ sum(cat(4, <whole>, <whole>), 4) ¦
    interp2(double(matrix(<whole>)), 1) + 0 ¦ blkdiag(matrix(<real>), 2) ¦
    diag($whole(1:min(end, 70))) ¦ matrix(<whole>) * eye(size(matrix($whole), 2), 3) + 0 ¦
    abs(column(<whole>) - (1:33)) * mod((1:33)', 3) ¦ sum(abs(column(<whole>) - (-9:9)), 1) ¦
    min((column(<whole>) - [1 -4 6]) .^ 2, [], 2) ¦
    position(@min, abs(column(<whole>) - (1:20)), 2) ¦ conv(column(<whole>), [1 2 -1 3]) + 0 ¦
    conv2([1 2 1], [1 -1], matrix(<whole>)) + 0 ¦ filter2([1 2; 3 4], matrix(<whole>)) + 0 ¦
    intersect(<whole>, <whole?>) ¦ setdiff(<integer>, <integer?>) ¦ mink(<real>, 2, DIM) ¦
    max(<complex>, [], DIM) ¦ sum(<half> > 0, DIM) ¦ sum(<text>, DIM) ¦ movmedian(<whole>, 3, DIM) ¦
    all(<mask>, 'all') ¦ any(<complex>, DIM) ¦ prod(sign(<whole>), DIM) + 0 ¦ $real(<mask>) > 1 ¦
    ~$whole($mask) ¦ INT($real($mask)) ¦ $real($mask) .^ 2 ¦
    sum($whole($mask) .* $whole2($mask)) + 0 ¦ all($real($mask) > -2) ¦
    sum($integer($mask), 'native') ¦ bitand($whole($whole >= 0), 5) ¦
    $real(abs($whole($whole ~= 0 & abs($whole) <= numel($real)))) ¦ logical($real(~isnan($real))) ¦
    $mask($mask2) & $mask2($mask2) ¦ $half($mask) * 2 ¦ $same(<mask>) ¦ $real(<mask>) .* 2 + 1 ¦
    sqrt($real(<mask>)) ¦ numel($same(<mask>)) ¦ max($whole(<mask>)) ¦ mean($whole(<mask>)) ¦
    $real($mask) - $real2($mask) ¦ any($real($mask)) ¦ $integer($mask) + 1 ¦
    $complex($mask) - $real($mask) ¦ find(<mask>) ¦ find(<real>, 3, 'last') ¦ unique(<integer>) ¦
    unique(<whole>) ¦ nonzeros(<real>) ¦ sortrows(matrix(<whole>)) ¦ maxk(<whole>, 3, DIM) ¦
    mode(<whole>, DIM) ¦ <folded> ¦ <folded> ¦ max(<integer>, [], DIM) ¦
    min(<real>, [], 'all') + 0 ¦ sum(<integer>, DIM, 'native') ¦ sum(<whole>, [1 3]) ¦
    mean(<whole>, 'all') ¦ histcounts(<real>, -3:3) ¦ histc(column(<whole>), [-5 0 1 4]) ¦
    accumarray(abs(column(<whole>)) + 1, column(<whole>), [], @max) ¦ isequal(<same>, <same>) ¦
    isequaln($same, $same(:, :, :)) ¦ issorted(column(<whole>)) ¦ diff(<real>, 2, DIM) ¦
    convn(<whole>, <kernel>) + 0 ¦ convn(<whole>, <kernel>, 'valid') + 0 ¦
    repelem(column(<same>), 2) ¦ repmat(<same>, 2, 2) ¦ kron(matrix(<real>), [1 -2]) ¦
    triu(matrix(<same>), w) ¦ tril(matrix(<real>)) ¦ matrix(<complex>)' ¦ [<integer>, <real>] ¦
    [<mask>; <real>] ¦ [<complex>, <real>] ¦ padarray(<real>, [1 2], 'replicate') ¦
    typecast(column(<integer>), 'uint8') ¦ removed(<same>, <mask>) ¦ grown(<same>, <same.>, DIM) ¦
    column(<whole>)' * column(<whole>) + 0 ¦ trapz(1, <whole>, DIM) + 0 ¦ gradient(<real>) ¦
    ismember(<whole>, <whole?>) ¦ arrayfun(@(a) a * c + 1, $real(1:min(end, 200)))""")

# Arguments for the library: pending, masked, and complex only in name.
ARGUMENTS = forms("""
    <whole> ¦ <whole> ¦ $whole(<mask>) ¦ $whole(<mask>) ¦ <mask> ¦ $mask($mask2) ¦ <integer> ¦
    $integer(<mask>) ¦ (<whole> + 1i * <whole>) - 1i * sign(<whole>) ¦ (<whole> + 2i) - 2i ¦
    <text>""")

DERIVATIVES = forms("""
    slope(@(x) <smooth>, double(<whole>), double(<whole>)) ¦
    slope(@(x) <smooth>, double(<whole>), double(<whole>)) ¦
    tangent(@(x) <smooth>, double(<whole>), double(<whole>)) ¦
    slope(@(y) slope(@(x) <smooth>, y, y), double(<whole>), double(<whole>))""")
