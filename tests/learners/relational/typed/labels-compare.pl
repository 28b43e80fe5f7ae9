%! task
pos(winner(4,4,draw)). pos(winner(2,1,home)). pos(winner(5,5,draw)). pos(winner(2,0,home)). pos(winner(4,3,home)).
pos(winner(5,2,home)). pos(winner(3,5,away)). pos(winner(0,5,away)). pos(winner(5,4,home)). pos(winner(0,3,away)).
pos(winner(5,1,home)). pos(winner(0,4,away)). pos(winner(1,3,away)). pos(winner(3,4,away)). pos(winner(2,5,away)).
pos(winner(4,0,home)).
%! answer
winner(X, Y, W) :- ( X > Y -> W = home ; X < Y -> W = away ; W = draw ).
%! unseen facts
%! unseen examples
gives(winner(1,2,Out), Out, away). gives(winner(3,3,Out), Out, draw). gives(winner(4,1,Out), Out, home).
gives(winner(0,4,Out), Out, away). gives(winner(4,3,Out), Out, home). gives(winner(0,0,Out), Out, draw).
gives(winner(3,5,Out), Out, away). gives(winner(4,4,Out), Out, draw). gives(winner(1,0,Out), Out, home).
gives(winner(4,2,Out), Out, home). gives(winner(3,4,Out), Out, away). gives(winner(5,2,Out), Out, home).
gives(winner(5,4,Out), Out, home). gives(winner(2,4,Out), Out, away). gives(winner(1,4,Out), Out, away).
gives(winner(5,1,Out), Out, home). gives(winner(0,5,Out), Out, away). gives(winner(3,1,Out), Out, home).
gives(winner(5,5,Out), Out, draw). gives(winner(1,1,Out), Out, draw). gives(winner(2,5,Out), Out, away).
gives(winner(3,0,Out), Out, home). gives(winner(3,2,Out), Out, home). gives(winner(2,3,Out), Out, away).
gives(winner(4,0,Out), Out, home). gives(winner(5,3,Out), Out, home). gives(winner(2,1,Out), Out, home).
gives(winner(1,5,Out), Out, away). gives(winner(0,2,Out), Out, away). gives(winner(0,3,Out), Out, away).
gives(winner(2,2,Out), Out, draw). gives(winner(2,0,Out), Out, home). gives(winner(5,0,Out), Out, home).
gives(winner(1,3,Out), Out, away). gives(winner(4,5,Out), Out, away). gives(winner(0,1,Out), Out, away).
