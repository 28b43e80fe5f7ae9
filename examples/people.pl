% Facts with no target, and three slips. Try `hornsmith discover examples/people.pl`.

married(ann, bob).   married(bob, ann).
married(cat, dan).   married(dan, cat).
married(eve, fred).  married(fred, eve).
married(gil, hal).   married(hal, gil).
married(ivy, jon).   married(jon, ivy).
married(kim, lee).
married(may, ned).   married(ned, may).
married(ola, pete).  married(pete, ola).
married(rita, sam).  married(sam, rita).
married(tess, udo).  married(udo, tess).
married(vera, will). married(will, vera).
married(zoe, yuri).  married(yuri, zoe).

lives_in(ann, york).    lives_in(bob, york).
lives_in(cat, leeds).   lives_in(dan, leeds).
lives_in(eve, bath).    lives_in(fred, bath).
lives_in(gil, hull).    lives_in(hal, hull).
lives_in(ivy, derby).   lives_in(jon, derby).
lives_in(kim, york).    lives_in(lee, york).
lives_in(may, ely).     lives_in(ned, ely).
lives_in(ola, bath).    lives_in(pete, bath).
lives_in(rita, dover).  lives_in(sam, dover).
lives_in(tess, leeds).  lives_in(udo, leeds).
lives_in(vera, wells).  lives_in(will, wells).
lives_in(zoe, truro).   lives_in(yuri, truro).
lives_in(dan, hull).

female(ann). female(cat). female(eve). female(gil). female(ivy). female(kim).
female(may). female(ola). female(rita). female(tess). female(vera). female(zoe).

male(bob). male(dan). male(fred). male(hal). male(jon). male(lee).
male(ned). male(pete). male(sam). male(udo). male(will). male(yuri).
male(eve).
