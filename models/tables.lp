\ flipopt: the cheapest set of moves that makes every cell right.
\ The board is 4x4, with the rule plus.
\   1 0 0 1
\   0 1 0 1
\   0 0 0 0
\   1 1 0 1
\ The table model: 4 named moves settle all the others.
\ The moves fall into four parts, of 2, 2, 2 and 2 bits.
\ An entry is one value of a part's bits. Links make the bits agree.
\ With the cheapest entry of each part, the moves would cost 2.
\ Each part takes one entry, which sets the sums and moves within that part.
\ The variable 'constant' is always 1, and carries the fixed cost.
Minimize
 cost: + 0 press_r1_c1 + 0 press_r1_c2 + 0 press_r1_c3 + 0 press_r1_c4
    + part1_entry2 + part1_entry3 + 2 part1_entry4 + 2 part2_entry2
    + 3 part2_entry3 + 3 part2_entry4 + 2 part3_entry2 + 3 part3_entry3
    + 3 part3_entry4 + part4_entry3 + 3 part4_entry4 + 2 constant
Subject To
 part1: + part1_entry1 + part1_entry2 + part1_entry3 + part1_entry4 = 1
 part1_sets1: - press_r1_c1 + part1_entry1 + part1_entry4 = 0
 part1_sets3: - press_r1_c3 + part1_entry3 + part1_entry4 = 0
 part1_sets5: - sum5 + part1_entry1 + part1_entry3 = 0
 part2: + part2_entry1 + part2_entry2 + part2_entry3 + part2_entry4 = 1
 part2_sets2: - press_r1_c2 + part2_entry2 + part2_entry3 = 0
 part2_sets4: - press_r1_c4 + part2_entry3 + part2_entry4 = 0
 part2_sets6: - sum6 + part2_entry2 + part2_entry4 = 0
 part3: + part3_entry1 + part3_entry2 + part3_entry3 + part3_entry4 = 1
 part3_sets7: - sum7 + part3_entry1 + part3_entry4 = 0
 part3_sets8: - sum8 + part3_entry3 + part3_entry4 = 0
 part4: + part4_entry1 + part4_entry2 + part4_entry3 + part4_entry4 = 1
 part4_sets9: - sum9 + part4_entry2 + part4_entry4 = 0
 part4_sets10: - sum10 + part4_entry2 + part4_entry3 = 0
 link1a: + press_r1_c1 - press_r1_c3 - sum5 <= 0
 link1b: - press_r1_c1 + press_r1_c3 - sum5 <= 0
 link1c: - press_r1_c1 - press_r1_c3 + sum5 <= 0
 link1d: + press_r1_c1 + press_r1_c3 + sum5 <= 2
 link2a: + press_r1_c2 - press_r1_c4 - sum6 <= 0
 link2b: - press_r1_c2 + press_r1_c4 - sum6 <= 0
 link2c: - press_r1_c2 - press_r1_c4 + sum6 <= 0
 link2d: + press_r1_c2 + press_r1_c4 + sum6 <= 2
 link3a: + press_r1_c4 - sum5 - sum7 <= 0
 link3b: - press_r1_c4 + sum5 - sum7 <= 0
 link3c: - press_r1_c4 - sum5 + sum7 <= 0
 link3d: + press_r1_c4 + sum5 + sum7 <= 2
 link4a: + press_r1_c3 - sum6 - sum8 <= 0
 link4b: - press_r1_c3 + sum6 - sum8 <= 0
 link4c: - press_r1_c3 - sum6 + sum8 <= 0
 link4d: + press_r1_c3 + sum6 + sum8 <= 2
 link5a: + press_r1_c1 - sum6 - sum9 <= 0
 link5b: - press_r1_c1 + sum6 - sum9 <= 0
 link5c: - press_r1_c1 - sum6 + sum9 <= 0
 link5d: + press_r1_c1 + sum6 + sum9 <= 2
 link6a: + press_r1_c3 - press_r1_c4 - sum10 <= 0
 link6b: - press_r1_c3 + press_r1_c4 - sum10 <= 0
 link6c: - press_r1_c3 - press_r1_c4 + sum10 <= 0
 link6d: + press_r1_c3 + press_r1_c4 + sum10 <= 2
 fix_constant: + constant = 1
Bounds
 0 <= press_r1_c1 <= 1
 0 <= press_r1_c2 <= 1
 0 <= press_r1_c3 <= 1
 0 <= press_r1_c4 <= 1
 0 <= sum5 <= 1
 0 <= sum6 <= 1
 0 <= sum7 <= 1
 0 <= sum8 <= 1
 0 <= sum9 <= 1
 0 <= sum10 <= 1
 0 <= part1_entry1 <= 1
 0 <= part1_entry2 <= 1
 0 <= part1_entry3 <= 1
 0 <= part1_entry4 <= 1
 0 <= part2_entry1 <= 1
 0 <= part2_entry2 <= 1
 0 <= part2_entry3 <= 1
 0 <= part2_entry4 <= 1
 0 <= part3_entry1 <= 1
 0 <= part3_entry2 <= 1
 0 <= part3_entry3 <= 1
 0 <= part3_entry4 <= 1
 0 <= part4_entry1 <= 1
 0 <= part4_entry2 <= 1
 0 <= part4_entry3 <= 1
 0 <= part4_entry4 <= 1
 0 <= constant <= 1
Generals
 constant press_r1_c1 press_r1_c2 press_r1_c3 press_r1_c4 sum5 sum6 sum7 sum8
    sum9 sum10 part1_entry1 part1_entry2 part1_entry3 part1_entry4 part2_entry1
    part2_entry2 part2_entry3 part2_entry4 part3_entry1 part3_entry2
    part3_entry3 part3_entry4 part4_entry1 part4_entry2 part4_entry3
    part4_entry4
End
