# The fewest flips that solve a toggle puzzle, in GNU MathProg. Run it as it is, for the
# refrigerator at the end of this file, or with other data:
#
#     glpsol --model xor.mod
#     glpsol --model xor.mod --data wall.dat

param height, integer, >= 1;
param width, integer, >= 1;
param rule, symbolic, in {'plus', 'row-column'};

# Every cell is also a move: the press of that cell.
set CELLS := 1..height cross 1..width;

# 1 where a cell must change: a closed handle, or a white brick.
param wrong{CELLS}, binary, default 0;
param cost{CELLS}, default 1;

# The presses that toggle each cell. For another puzzle, this is all that changes.
set TOGGLED_BY{(r, c) in CELLS} := {(i, j) in CELLS:
    (rule = 'plus' and abs(i - r) + abs(j - c) <= 1) or (rule = 'row-column' and (i = r or j = c))};

# Order does not matter and a second press undoes the first, so a press is one bit.
var press{CELLS}, binary;

# A MIP has no "mod 2". The slack counts the pairs of toggles that cancel.
var slack{(r, c) in CELLS}, integer, >= 0, <= floor((card(TOGGLED_BY[r, c]) - wrong[r, c]) / 2);

minimize flips: sum{(r, c) in CELLS} cost[r, c] * press[r, c];

subject to cell{(r, c) in CELLS}:
    sum{(i, j) in TOGGLED_BY[r, c]} press[i, j] - 2 * slack[r, c] = wrong[r, c];

solve;

printf 'optimum %g\n', flips;
printf{(r, c) in CELLS: press[r, c] > 0.5} 'press %d %d\n', r, c;

data;

# The sample of The Pilots Brothers' refrigerator (POJ 2965).
param height := 4;
param width := 4;
param rule := 'row-column';
param wrong: 1 2 3 4 :=
          1  0 1 0 0
          2  0 0 0 0
          3  0 0 0 0
          4  0 1 0 0;

end;
