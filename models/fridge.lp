\ flipopt: the cheapest set of moves that makes every cell right.
\ The board is 4x4, with the rule row-column.
\   - + - -
\   - - - -
\   - - - -
\   - + - -
\ The textbook model: a variable for each move, an equation for each cell.
\ A sum of presses less twice its slack is 1 if it must be odd, and else 0.
Minimize
 cost: + press_r1_c1 + press_r1_c2 + press_r1_c3 + press_r1_c4 + press_r2_c1
    + press_r2_c2 + press_r2_c3 + press_r2_c4 + press_r3_c1 + press_r3_c2
    + press_r3_c3 + press_r3_c4 + press_r4_c1 + press_r4_c2 + press_r4_c3
    + press_r4_c4
Subject To
 cell_r1_c1: + press_r1_c1 + press_r1_c2 + press_r1_c3 + press_r1_c4
    + press_r2_c1 + press_r3_c1 + press_r4_c1 - 2 slack_r1_c1 = 0
 cell_r1_c2: + press_r1_c1 + press_r1_c2 + press_r1_c3 + press_r1_c4
    + press_r2_c2 + press_r3_c2 + press_r4_c2 - 2 slack_r1_c2 = 1
 cell_r1_c3: + press_r1_c1 + press_r1_c2 + press_r1_c3 + press_r1_c4
    + press_r2_c3 + press_r3_c3 + press_r4_c3 - 2 slack_r1_c3 = 0
 cell_r1_c4: + press_r1_c1 + press_r1_c2 + press_r1_c3 + press_r1_c4
    + press_r2_c4 + press_r3_c4 + press_r4_c4 - 2 slack_r1_c4 = 0
 cell_r2_c1: + press_r1_c1 + press_r2_c1 + press_r2_c2 + press_r2_c3
    + press_r2_c4 + press_r3_c1 + press_r4_c1 - 2 slack_r2_c1 = 0
 cell_r2_c2: + press_r1_c2 + press_r2_c1 + press_r2_c2 + press_r2_c3
    + press_r2_c4 + press_r3_c2 + press_r4_c2 - 2 slack_r2_c2 = 0
 cell_r2_c3: + press_r1_c3 + press_r2_c1 + press_r2_c2 + press_r2_c3
    + press_r2_c4 + press_r3_c3 + press_r4_c3 - 2 slack_r2_c3 = 0
 cell_r2_c4: + press_r1_c4 + press_r2_c1 + press_r2_c2 + press_r2_c3
    + press_r2_c4 + press_r3_c4 + press_r4_c4 - 2 slack_r2_c4 = 0
 cell_r3_c1: + press_r1_c1 + press_r2_c1 + press_r3_c1 + press_r3_c2
    + press_r3_c3 + press_r3_c4 + press_r4_c1 - 2 slack_r3_c1 = 0
 cell_r3_c2: + press_r1_c2 + press_r2_c2 + press_r3_c1 + press_r3_c2
    + press_r3_c3 + press_r3_c4 + press_r4_c2 - 2 slack_r3_c2 = 0
 cell_r3_c3: + press_r1_c3 + press_r2_c3 + press_r3_c1 + press_r3_c2
    + press_r3_c3 + press_r3_c4 + press_r4_c3 - 2 slack_r3_c3 = 0
 cell_r3_c4: + press_r1_c4 + press_r2_c4 + press_r3_c1 + press_r3_c2
    + press_r3_c3 + press_r3_c4 + press_r4_c4 - 2 slack_r3_c4 = 0
 cell_r4_c1: + press_r1_c1 + press_r2_c1 + press_r3_c1 + press_r4_c1
    + press_r4_c2 + press_r4_c3 + press_r4_c4 - 2 slack_r4_c1 = 0
 cell_r4_c2: + press_r1_c2 + press_r2_c2 + press_r3_c2 + press_r4_c1
    + press_r4_c2 + press_r4_c3 + press_r4_c4 - 2 slack_r4_c2 = 1
 cell_r4_c3: + press_r1_c3 + press_r2_c3 + press_r3_c3 + press_r4_c1
    + press_r4_c2 + press_r4_c3 + press_r4_c4 - 2 slack_r4_c3 = 0
 cell_r4_c4: + press_r1_c4 + press_r2_c4 + press_r3_c4 + press_r4_c1
    + press_r4_c2 + press_r4_c3 + press_r4_c4 - 2 slack_r4_c4 = 0
Bounds
 0 <= press_r1_c1 <= 1
 0 <= press_r1_c2 <= 1
 0 <= press_r1_c3 <= 1
 0 <= press_r1_c4 <= 1
 0 <= press_r2_c1 <= 1
 0 <= press_r2_c2 <= 1
 0 <= press_r2_c3 <= 1
 0 <= press_r2_c4 <= 1
 0 <= press_r3_c1 <= 1
 0 <= press_r3_c2 <= 1
 0 <= press_r3_c3 <= 1
 0 <= press_r3_c4 <= 1
 0 <= press_r4_c1 <= 1
 0 <= press_r4_c2 <= 1
 0 <= press_r4_c3 <= 1
 0 <= press_r4_c4 <= 1
 0 <= slack_r1_c1 <= 3
 0 <= slack_r1_c2 <= 3
 0 <= slack_r1_c3 <= 3
 0 <= slack_r1_c4 <= 3
 0 <= slack_r2_c1 <= 3
 0 <= slack_r2_c2 <= 3
 0 <= slack_r2_c3 <= 3
 0 <= slack_r2_c4 <= 3
 0 <= slack_r3_c1 <= 3
 0 <= slack_r3_c2 <= 3
 0 <= slack_r3_c3 <= 3
 0 <= slack_r3_c4 <= 3
 0 <= slack_r4_c1 <= 3
 0 <= slack_r4_c2 <= 3
 0 <= slack_r4_c3 <= 3
 0 <= slack_r4_c4 <= 3
Generals
 press_r1_c1 press_r1_c2 press_r1_c3 press_r1_c4 press_r2_c1 press_r2_c2
    press_r2_c3 press_r2_c4 press_r3_c1 press_r3_c2 press_r3_c3 press_r3_c4
    press_r4_c1 press_r4_c2 press_r4_c3 press_r4_c4 slack_r1_c1 slack_r1_c2
    slack_r1_c3 slack_r1_c4 slack_r2_c1 slack_r2_c2 slack_r2_c3 slack_r2_c4
    slack_r3_c1 slack_r3_c2 slack_r3_c3 slack_r3_c4 slack_r4_c1 slack_r4_c2
    slack_r4_c3 slack_r4_c4
End
