% A family tree. Put the cursor on an example and ask for a code action:
% "Induce clause for grandparent/2".

person(ann).  person(bob).  person(cleo).  person(dan).  person(eve).
person(finn). person(gina). person(hugo).  person(iris). person(jack).

female(ann). female(cleo). female(eve). female(gina). female(iris).

parent(ann, cleo).  parent(bob, cleo).
parent(ann, dan).   parent(bob, dan).
parent(cleo, eve).  parent(cleo, finn).
parent(dan, gina).  parent(eve, hugo).
parent(finn, iris). parent(gina, jack).

pos(grandparent(ann, eve)).
pos(grandparent(bob, finn)).
pos(grandparent(ann, gina)).
pos(grandparent(cleo, hugo)).
pos(grandparent(cleo, iris)).
pos(grandparent(dan, jack)).

neg(grandparent(ann, cleo)).
neg(grandparent(ann, hugo)).
neg(grandparent(cleo, gina)).
neg(grandparent(dan, eve)).
neg(grandparent(eve, ann)).
neg(grandparent(finn, jack)).
neg(grandparent(bob, ann)).
neg(grandparent(dan, iris)).
