%! task
road(town0, town3). road(town0, town8). road(town2, town0). road(town2, town1). road(town2, town8).
road(town3, town10). road(town4, town11). road(town5, town0). road(town5, town6). road(town6, town3).
road(town7, town0). road(town7, town8). road(town8, town5).
pos(connected(town5,town6)). pos(connected(town3,town10)). pos(connected(town5,town0)). pos(connected(town0,town3)).
pos(connected(town7,town3)). pos(connected(town8,town3)). pos(connected(town2,town10)). pos(connected(town8,town0)).
pos(connected(town5,town8)). pos(connected(town7,town5)). pos(connected(town0,town8)). pos(connected(town6,town3)).
pos(connected(town2,town1)). pos(connected(town0,town6)).
neg(connected(town2,town7)). neg(connected(town8,town4)). neg(connected(town11,town2)). neg(connected(town4,town10)).
neg(connected(town1,town0)). neg(connected(town0,town1)). neg(connected(town5,town4)). neg(connected(town3,town6)).
neg(connected(town11,town1)). neg(connected(town10,town1)). neg(connected(town5,town2)).
neg(connected(town10,town3)).
%! answer
:- table connected/2.
connected(X, Y) :- road(X, Y).
connected(X, Y) :- road(X, Z), connected(Z, Y).
%! unseen facts
road(town0, town1). road(town1, town11). road(town10, town11). road(town11, town4). road(town11, town8).
road(town12, town17). road(town13, town23). road(town14, town19). road(town17, town12). road(town18, town17).
road(town19, town12). road(town19, town16). road(town2, town1). road(town20, town15). road(town20, town16).
road(town21, town15). road(town21, town17). road(town22, town20). road(town23, town18). road(town3, town0).
road(town5, town6). road(town5, town7). road(town6, town2). road(town6, town3). road(town7, town9).
road(town8, town0). road(town9, town4).
%! unseen examples
neg(connected(town21,town6)). neg(connected(town10,town6)). neg(connected(town21,town20)).
neg(connected(town20,town12)). neg(connected(town5,town14)). neg(connected(town7,town11)).
neg(connected(town22,town7)). neg(connected(town23,town8)). neg(connected(town7,town13)).
neg(connected(town21,town8)). neg(connected(town11,town13)). neg(connected(town7,town20)).
neg(connected(town22,town19)). neg(connected(town14,town21)). neg(connected(town11,town12)).
neg(connected(town12,town0)). neg(connected(town4,town18)). neg(connected(town5,town12)).
neg(connected(town10,town13)). neg(connected(town10,town16)). neg(connected(town16,town20)).
neg(connected(town22,town21)). neg(connected(town18,town16)). neg(connected(town12,town19)).
neg(connected(town7,town0)). neg(connected(town20,town2)). neg(connected(town6,town12)).
neg(connected(town17,town13)). neg(connected(town19,town22)). neg(connected(town13,town9)).
neg(connected(town15,town10)). neg(connected(town11,town5)). neg(connected(town14,town13)).
neg(connected(town2,town14)). neg(connected(town22,town4)). neg(connected(town13,town19)).
neg(connected(town4,town23)). neg(connected(town8,town15)). neg(connected(town23,town14)).
neg(connected(town0,town12)). neg(connected(town18,town20)). neg(connected(town13,town14)).
neg(connected(town16,town9)). neg(connected(town18,town23)). neg(connected(town18,town5)).
neg(connected(town13,town4)). neg(connected(town22,town1)). neg(connected(town11,town17)).
neg(connected(town6,town18)). neg(connected(town9,town5)). neg(connected(town13,town2)).
neg(connected(town5,town10)). neg(connected(town17,town16)). neg(connected(town5,town17)).
neg(connected(town18,town7)). neg(connected(town22,town9)). neg(connected(town17,town0)).
neg(connected(town16,town11)). neg(connected(town22,town3)). neg(connected(town16,town14)).
pos(connected(town0,town11)). pos(connected(town11,town8)). pos(connected(town1,town1)). pos(connected(town0,town0)).
pos(connected(town11,town11)). pos(connected(town23,town18)). pos(connected(town5,town2)).
pos(connected(town9,town4)). pos(connected(town12,town17)). pos(connected(town18,town12)).
pos(connected(town19,town12)). pos(connected(town22,town16)). pos(connected(town1,town0)).
pos(connected(town7,town4)). pos(connected(town5,town4)). pos(connected(town23,town12)). pos(connected(town5,town1)).
pos(connected(town3,town1)). pos(connected(town5,town8)). pos(connected(town18,town17)).
pos(connected(town14,town17)). pos(connected(town6,town0)). pos(connected(town11,town0)).
pos(connected(town0,town4)). pos(connected(town8,town11)). pos(connected(town10,town11)).
pos(connected(town3,town11)). pos(connected(town22,town15)). pos(connected(town8,town8)).
pos(connected(town11,town1)). pos(connected(town5,town7)). pos(connected(town13,town12)).
pos(connected(town8,town1)). pos(connected(town6,town1)). pos(connected(town2,town8)). pos(connected(town1,town11)).
pos(connected(town13,town23)). pos(connected(town14,town12)). pos(connected(town14,town19)).
pos(connected(town21,town17)).
