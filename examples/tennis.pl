% PlayTennis: the weather table of J. R. Quinlan, "Induction of Decision Trees", Machine Learning 1 (1986),
% with the attribute names of T. M. Mitchell, Machine Learning (1997), table 3.2.
%
%     hornsmith learn examples/tennis.pl --algorithm id3
:- discontiguous outlook/2, temperature/2, humidity/2, wind/2, pos/1, neg/1.

outlook(day1, sunny).     temperature(day1, hot).   humidity(day1, high).    wind(day1, weak).
outlook(day2, sunny).     temperature(day2, hot).   humidity(day2, high).    wind(day2, strong).
outlook(day3, overcast).  temperature(day3, hot).   humidity(day3, high).    wind(day3, weak).
outlook(day4, rain).      temperature(day4, mild).  humidity(day4, high).    wind(day4, weak).
outlook(day5, rain).      temperature(day5, cool).  humidity(day5, normal).  wind(day5, weak).
outlook(day6, rain).      temperature(day6, cool).  humidity(day6, normal).  wind(day6, strong).
outlook(day7, overcast).  temperature(day7, cool).  humidity(day7, normal).  wind(day7, strong).
outlook(day8, sunny).     temperature(day8, mild).  humidity(day8, high).    wind(day8, weak).
outlook(day9, sunny).     temperature(day9, cool).  humidity(day9, normal).  wind(day9, weak).
outlook(day10, rain).     temperature(day10, mild). humidity(day10, normal). wind(day10, weak).
outlook(day11, sunny).    temperature(day11, mild). humidity(day11, normal). wind(day11, strong).
outlook(day12, overcast). temperature(day12, mild). humidity(day12, high).   wind(day12, strong).
outlook(day13, overcast). temperature(day13, hot).  humidity(day13, normal). wind(day13, weak).
outlook(day14, rain).     temperature(day14, mild). humidity(day14, high).   wind(day14, strong).

pos(play(day3)).
pos(play(day4)).
pos(play(day5)).
pos(play(day7)).
pos(play(day9)).
pos(play(day10)).
pos(play(day11)).
pos(play(day12)).
pos(play(day13)).

neg(play(day1)).
neg(play(day2)).
neg(play(day6)).
neg(play(day8)).
neg(play(day14)).
