%! task
ferry(town0, town1). ferry(town0, town3). ferry(town0, town8). ferry(town11, town2). ferry(town4, town10).
ferry(town4, town7). ferry(town5, town7). ferry(town9, town8).
train(town0, town13). train(town1, town10). train(town12, town13). train(town12, town5). train(town2, town10).
train(town3, town7). train(town6, town1). train(town8, town9).
pos(journey(town0,town1)). pos(journey(town0,town10)). pos(journey(town0,town13)). pos(journey(town0,town3)).
pos(journey(town0,town7)). pos(journey(town0,town8)). pos(journey(town0,town9)). pos(journey(town1,town10)).
pos(journey(town11,town10)). pos(journey(town11,town2)). pos(journey(town12,town13)). pos(journey(town12,town5)).
pos(journey(town12,town7)). pos(journey(town2,town10)). pos(journey(town3,town7)). pos(journey(town4,town10)).
pos(journey(town4,town7)). pos(journey(town5,town7)). pos(journey(town6,town1)). pos(journey(town6,town10)).
pos(journey(town8,town8)). pos(journey(town8,town9)). pos(journey(town9,town8)). pos(journey(town9,town9)).
%! answer
:- table journey/2.
journey(X, Y) :- leg(X, Y).
journey(X, Y) :- leg(X, Z), journey(Z, Y).
leg(X, Y) :- train(X, Y).
leg(X, Y) :- ferry(X, Y).
%! unseen facts
ferry(town0, town13). ferry(town1, town5). ferry(town10, town7). ferry(town12, town0). ferry(town13, town6).
ferry(town18, town17). ferry(town19, town17). ferry(town19, town27). ferry(town20, town17). ferry(town22, town17).
ferry(town23, town24). ferry(town25, town22). ferry(town27, town22). ferry(town4, town1). ferry(town9, town5).
train(town0, town2). train(town10, town7). train(town11, town4). train(town15, town20). train(town15, town25).
train(town19, town14). train(town20, town19). train(town21, town26). train(town23, town26). train(town26, town18).
train(town27, town23). train(town6, town7). train(town8, town11). train(town8, town7). train(town9, town5).
%! unseen examples
neg(journey(town21,town11)). neg(journey(town10,town10)). neg(journey(town1,town11)). neg(journey(town2,town0)).
neg(journey(town14,town15)). neg(journey(town9,town13)). neg(journey(town6,town1)). neg(journey(town21,town23)).
neg(journey(town12,town10)). neg(journey(town23,town1)). neg(journey(town4,town14)). neg(journey(town13,town1)).
neg(journey(town1,town9)). neg(journey(town12,town20)). neg(journey(town27,town15)). neg(journey(town19,town0)).
neg(journey(town13,town23)). neg(journey(town18,town11)). neg(journey(town1,town18)). neg(journey(town17,town1)).
neg(journey(town0,town17)). neg(journey(town17,town20)). neg(journey(town4,town2)). neg(journey(town18,town1)).
neg(journey(town0,town1)). neg(journey(town7,town14)). neg(journey(town9,town14)). neg(journey(town11,town13)).
neg(journey(town21,town14)). neg(journey(town6,town4)). neg(journey(town5,town23)). neg(journey(town18,town19)).
neg(journey(town10,town2)). neg(journey(town17,town18)). neg(journey(town1,town4)). neg(journey(town13,town25)).
neg(journey(town11,town19)). neg(journey(town14,town18)). neg(journey(town13,town8)). neg(journey(town26,town22)).
neg(journey(town21,town2)). neg(journey(town8,town2)). neg(journey(town21,town8)). neg(journey(town20,town12)).
neg(journey(town1,town10)). neg(journey(town7,town21)). neg(journey(town2,town4)). neg(journey(town19,town21)).
neg(journey(town10,town26)). neg(journey(town0,town10)). neg(journey(town20,town21)). neg(journey(town24,town13)).
neg(journey(town18,town26)). neg(journey(town24,town1)). neg(journey(town2,town21)). neg(journey(town9,town17)).
neg(journey(town26,town26)). neg(journey(town22,town13)). neg(journey(town5,town19)). neg(journey(town13,town21)).
pos(journey(town12,town13)). pos(journey(town19,town14)). pos(journey(town0,town7)). pos(journey(town9,town5)).
pos(journey(town13,town7)). pos(journey(town15,town23)). pos(journey(town8,town5)). pos(journey(town20,town26)).
pos(journey(town19,town24)). pos(journey(town8,town4)). pos(journey(town11,town5)). pos(journey(town21,town17)).
pos(journey(town12,town0)). pos(journey(town20,town18)). pos(journey(town23,town18)). pos(journey(town6,town7)).
pos(journey(town18,town17)). pos(journey(town20,town23)). pos(journey(town19,town26)). pos(journey(town15,town27)).
pos(journey(town25,town22)). pos(journey(town26,town17)). pos(journey(town0,town2)). pos(journey(town20,town19)).
pos(journey(town27,town23)). pos(journey(town1,town5)). pos(journey(town4,town1)). pos(journey(town0,town6)).
pos(journey(town15,town14)). pos(journey(town12,town7)). pos(journey(town15,town18)). pos(journey(town22,town17)).
pos(journey(town21,town26)). pos(journey(town12,town6)). pos(journey(town19,town18)). pos(journey(town10,town7)).
pos(journey(town25,town17)). pos(journey(town27,town26)). pos(journey(town19,town22)). pos(journey(town11,town4)).
