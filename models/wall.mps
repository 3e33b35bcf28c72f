* flipopt: the cheapest set of moves that makes every cell right.
* The board is 5x5, with the rule plus.
*   w w w w w
*   w w w w w
*   w w w w w
*   w w w w w
*   w w w w w
* The textbook model: a variable for each move, an equation for each cell.
* A sum of presses less twice its slack is 1 if it must be odd, and else 0.
NAME flipopt FREE
ROWS
 N cost
 E cell_r1_c1
 E cell_r1_c2
 E cell_r1_c3
 E cell_r1_c4
 E cell_r1_c5
 E cell_r2_c1
 E cell_r2_c2
 E cell_r2_c3
 E cell_r2_c4
 E cell_r2_c5
 E cell_r3_c1
 E cell_r3_c2
 E cell_r3_c3
 E cell_r3_c4
 E cell_r3_c5
 E cell_r4_c1
 E cell_r4_c2
 E cell_r4_c3
 E cell_r4_c4
 E cell_r4_c5
 E cell_r5_c1
 E cell_r5_c2
 E cell_r5_c3
 E cell_r5_c4
 E cell_r5_c5
COLUMNS
 integers 'MARKER' 'INTORG'
 press_r1_c1 cost 1
 press_r1_c1 cell_r1_c1 1
 press_r1_c1 cell_r1_c2 1
 press_r1_c1 cell_r2_c1 1
 press_r1_c2 cost 1
 press_r1_c2 cell_r1_c1 1
 press_r1_c2 cell_r1_c2 1
 press_r1_c2 cell_r1_c3 1
 press_r1_c2 cell_r2_c2 1
 press_r1_c3 cost 1
 press_r1_c3 cell_r1_c2 1
 press_r1_c3 cell_r1_c3 1
 press_r1_c3 cell_r1_c4 1
 press_r1_c3 cell_r2_c3 1
 press_r1_c4 cost 1
 press_r1_c4 cell_r1_c3 1
 press_r1_c4 cell_r1_c4 1
 press_r1_c4 cell_r1_c5 1
 press_r1_c4 cell_r2_c4 1
 press_r1_c5 cost 1
 press_r1_c5 cell_r1_c4 1
 press_r1_c5 cell_r1_c5 1
 press_r1_c5 cell_r2_c5 1
 press_r2_c1 cost 1
 press_r2_c1 cell_r1_c1 1
 press_r2_c1 cell_r2_c1 1
 press_r2_c1 cell_r2_c2 1
 press_r2_c1 cell_r3_c1 1
 press_r2_c2 cost 1
 press_r2_c2 cell_r1_c2 1
 press_r2_c2 cell_r2_c1 1
 press_r2_c2 cell_r2_c2 1
 press_r2_c2 cell_r2_c3 1
 press_r2_c2 cell_r3_c2 1
 press_r2_c3 cost 1
 press_r2_c3 cell_r1_c3 1
 press_r2_c3 cell_r2_c2 1
 press_r2_c3 cell_r2_c3 1
 press_r2_c3 cell_r2_c4 1
 press_r2_c3 cell_r3_c3 1
 press_r2_c4 cost 1
 press_r2_c4 cell_r1_c4 1
 press_r2_c4 cell_r2_c3 1
 press_r2_c4 cell_r2_c4 1
 press_r2_c4 cell_r2_c5 1
 press_r2_c4 cell_r3_c4 1
 press_r2_c5 cost 1
 press_r2_c5 cell_r1_c5 1
 press_r2_c5 cell_r2_c4 1
 press_r2_c5 cell_r2_c5 1
 press_r2_c5 cell_r3_c5 1
 press_r3_c1 cost 1
 press_r3_c1 cell_r2_c1 1
 press_r3_c1 cell_r3_c1 1
 press_r3_c1 cell_r3_c2 1
 press_r3_c1 cell_r4_c1 1
 press_r3_c2 cost 1
 press_r3_c2 cell_r2_c2 1
 press_r3_c2 cell_r3_c1 1
 press_r3_c2 cell_r3_c2 1
 press_r3_c2 cell_r3_c3 1
 press_r3_c2 cell_r4_c2 1
 press_r3_c3 cost 1
 press_r3_c3 cell_r2_c3 1
 press_r3_c3 cell_r3_c2 1
 press_r3_c3 cell_r3_c3 1
 press_r3_c3 cell_r3_c4 1
 press_r3_c3 cell_r4_c3 1
 press_r3_c4 cost 1
 press_r3_c4 cell_r2_c4 1
 press_r3_c4 cell_r3_c3 1
 press_r3_c4 cell_r3_c4 1
 press_r3_c4 cell_r3_c5 1
 press_r3_c4 cell_r4_c4 1
 press_r3_c5 cost 1
 press_r3_c5 cell_r2_c5 1
 press_r3_c5 cell_r3_c4 1
 press_r3_c5 cell_r3_c5 1
 press_r3_c5 cell_r4_c5 1
 press_r4_c1 cost 1
 press_r4_c1 cell_r3_c1 1
 press_r4_c1 cell_r4_c1 1
 press_r4_c1 cell_r4_c2 1
 press_r4_c1 cell_r5_c1 1
 press_r4_c2 cost 1
 press_r4_c2 cell_r3_c2 1
 press_r4_c2 cell_r4_c1 1
 press_r4_c2 cell_r4_c2 1
 press_r4_c2 cell_r4_c3 1
 press_r4_c2 cell_r5_c2 1
 press_r4_c3 cost 1
 press_r4_c3 cell_r3_c3 1
 press_r4_c3 cell_r4_c2 1
 press_r4_c3 cell_r4_c3 1
 press_r4_c3 cell_r4_c4 1
 press_r4_c3 cell_r5_c3 1
 press_r4_c4 cost 1
 press_r4_c4 cell_r3_c4 1
 press_r4_c4 cell_r4_c3 1
 press_r4_c4 cell_r4_c4 1
 press_r4_c4 cell_r4_c5 1
 press_r4_c4 cell_r5_c4 1
 press_r4_c5 cost 1
 press_r4_c5 cell_r3_c5 1
 press_r4_c5 cell_r4_c4 1
 press_r4_c5 cell_r4_c5 1
 press_r4_c5 cell_r5_c5 1
 press_r5_c1 cost 1
 press_r5_c1 cell_r4_c1 1
 press_r5_c1 cell_r5_c1 1
 press_r5_c1 cell_r5_c2 1
 press_r5_c2 cost 1
 press_r5_c2 cell_r4_c2 1
 press_r5_c2 cell_r5_c1 1
 press_r5_c2 cell_r5_c2 1
 press_r5_c2 cell_r5_c3 1
 press_r5_c3 cost 1
 press_r5_c3 cell_r4_c3 1
 press_r5_c3 cell_r5_c2 1
 press_r5_c3 cell_r5_c3 1
 press_r5_c3 cell_r5_c4 1
 press_r5_c4 cost 1
 press_r5_c4 cell_r4_c4 1
 press_r5_c4 cell_r5_c3 1
 press_r5_c4 cell_r5_c4 1
 press_r5_c4 cell_r5_c5 1
 press_r5_c5 cost 1
 press_r5_c5 cell_r4_c5 1
 press_r5_c5 cell_r5_c4 1
 press_r5_c5 cell_r5_c5 1
 slack_r1_c1 cell_r1_c1 -2
 slack_r1_c2 cell_r1_c2 -2
 slack_r1_c3 cell_r1_c3 -2
 slack_r1_c4 cell_r1_c4 -2
 slack_r1_c5 cell_r1_c5 -2
 slack_r2_c1 cell_r2_c1 -2
 slack_r2_c2 cell_r2_c2 -2
 slack_r2_c3 cell_r2_c3 -2
 slack_r2_c4 cell_r2_c4 -2
 slack_r2_c5 cell_r2_c5 -2
 slack_r3_c1 cell_r3_c1 -2
 slack_r3_c2 cell_r3_c2 -2
 slack_r3_c3 cell_r3_c3 -2
 slack_r3_c4 cell_r3_c4 -2
 slack_r3_c5 cell_r3_c5 -2
 slack_r4_c1 cell_r4_c1 -2
 slack_r4_c2 cell_r4_c2 -2
 slack_r4_c3 cell_r4_c3 -2
 slack_r4_c4 cell_r4_c4 -2
 slack_r4_c5 cell_r4_c5 -2
 slack_r5_c1 cell_r5_c1 -2
 slack_r5_c2 cell_r5_c2 -2
 slack_r5_c3 cell_r5_c3 -2
 slack_r5_c4 cell_r5_c4 -2
 slack_r5_c5 cell_r5_c5 -2
 integers_end 'MARKER' 'INTEND'
RHS
 odd cell_r1_c1 1
 odd cell_r1_c2 1
 odd cell_r1_c3 1
 odd cell_r1_c4 1
 odd cell_r1_c5 1
 odd cell_r2_c1 1
 odd cell_r2_c2 1
 odd cell_r2_c3 1
 odd cell_r2_c4 1
 odd cell_r2_c5 1
 odd cell_r3_c1 1
 odd cell_r3_c2 1
 odd cell_r3_c3 1
 odd cell_r3_c4 1
 odd cell_r3_c5 1
 odd cell_r4_c1 1
 odd cell_r4_c2 1
 odd cell_r4_c3 1
 odd cell_r4_c4 1
 odd cell_r4_c5 1
 odd cell_r5_c1 1
 odd cell_r5_c2 1
 odd cell_r5_c3 1
 odd cell_r5_c4 1
 odd cell_r5_c5 1
BOUNDS
 UP limit press_r1_c1 1
 UP limit press_r1_c2 1
 UP limit press_r1_c3 1
 UP limit press_r1_c4 1
 UP limit press_r1_c5 1
 UP limit press_r2_c1 1
 UP limit press_r2_c2 1
 UP limit press_r2_c3 1
 UP limit press_r2_c4 1
 UP limit press_r2_c5 1
 UP limit press_r3_c1 1
 UP limit press_r3_c2 1
 UP limit press_r3_c3 1
 UP limit press_r3_c4 1
 UP limit press_r3_c5 1
 UP limit press_r4_c1 1
 UP limit press_r4_c2 1
 UP limit press_r4_c3 1
 UP limit press_r4_c4 1
 UP limit press_r4_c5 1
 UP limit press_r5_c1 1
 UP limit press_r5_c2 1
 UP limit press_r5_c3 1
 UP limit press_r5_c4 1
 UP limit press_r5_c5 1
 UP limit slack_r1_c1 1
 UP limit slack_r1_c2 1
 UP limit slack_r1_c3 1
 UP limit slack_r1_c4 1
 UP limit slack_r1_c5 1
 UP limit slack_r2_c1 1
 UP limit slack_r2_c2 2
 UP limit slack_r2_c3 2
 UP limit slack_r2_c4 2
 UP limit slack_r2_c5 1
 UP limit slack_r3_c1 1
 UP limit slack_r3_c2 2
 UP limit slack_r3_c3 2
 UP limit slack_r3_c4 2
 UP limit slack_r3_c5 1
 UP limit slack_r4_c1 1
 UP limit slack_r4_c2 2
 UP limit slack_r4_c3 2
 UP limit slack_r4_c4 2
 UP limit slack_r4_c5 1
 UP limit slack_r5_c1 1
 UP limit slack_r5_c2 1
 UP limit slack_r5_c3 1
 UP limit slack_r5_c4 1
 UP limit slack_r5_c5 1
ENDATA
