%! task
colour(f1, green). colour(f2, red). colour(f3, green). colour(f4, yellow). colour(f5, green). colour(f6, red).
colour(f7, green). colour(f8, green). colour(f9, yellow). colour(f10, yellow). colour(f11, yellow).
colour(f12, yellow). colour(f13, green). colour(f14, yellow). colour(f15, red). colour(f16, green).
colour(f17, yellow). colour(f18, yellow). colour(f19, green). colour(f20, red).
shape(f1, round). shape(f2, long). shape(f3, round). shape(f4, long). shape(f5, long). shape(f6, long).
shape(f7, round). shape(f8, long). shape(f9, long). shape(f10, long). shape(f11, round). shape(f12, long).
shape(f13, round). shape(f14, long). shape(f15, long). shape(f16, round). shape(f17, round). shape(f18, round).
shape(f19, round). shape(f20, long).
weight(f1, 140). weight(f2, 90). weight(f3, 180). weight(f4, 120). weight(f5, 90). weight(f6, 120). weight(f7, 130).
weight(f8, 160). weight(f9, 90). weight(f10, 80). weight(f11, 190). weight(f12, 170). weight(f13, 180).
weight(f14, 150). weight(f15, 100). weight(f16, 100). weight(f17, 130). weight(f18, 160). weight(f19, 120).
weight(f20, 90).
pos(fruit(f15,banana)). pos(fruit(f1,apple)). pos(fruit(f5,banana)). pos(fruit(f7,apple)). pos(fruit(f16,apple)).
pos(fruit(f19,apple)). pos(fruit(f8,banana)). pos(fruit(f4,banana)). pos(fruit(f2,banana)). pos(fruit(f12,banana)).
pos(fruit(f14,banana)). pos(fruit(f17,lemon)). pos(fruit(f6,banana)). pos(fruit(f10,banana)). pos(fruit(f3,apple)).
pos(fruit(f13,apple)). pos(fruit(f18,lemon)). pos(fruit(f11,lemon)). pos(fruit(f9,banana)). pos(fruit(f20,banana)).
%! answer
fruit(X, F) :- ( shape(X, long) -> F = banana ; colour(X, yellow) -> F = lemon ; F = apple ).
%! unseen facts
colour(f1, red). colour(f2, yellow). colour(f3, red). colour(f4, green). colour(f5, red). colour(f6, green).
colour(f7, yellow). colour(f8, red). colour(f9, red). colour(f10, yellow). colour(f11, green). colour(f12, yellow).
colour(f13, yellow). colour(f14, red). colour(f15, yellow). colour(f16, green). colour(f17, green).
colour(f18, green). colour(f19, yellow). colour(f20, red). colour(f21, green). colour(f22, yellow). colour(f23, red).
colour(f24, green). colour(f25, red). colour(f26, green). colour(f27, green). colour(f28, red). colour(f29, yellow).
colour(f30, green). colour(f31, yellow). colour(f32, yellow). colour(f33, yellow). colour(f34, red).
colour(f35, yellow). colour(f36, yellow). colour(f37, red). colour(f38, yellow). colour(f39, red).
colour(f40, green).
shape(f1, round). shape(f2, long). shape(f3, round). shape(f4, round). shape(f5, long). shape(f6, round).
shape(f7, long). shape(f8, long). shape(f9, long). shape(f10, round). shape(f11, long). shape(f12, long).
shape(f13, long). shape(f14, long). shape(f15, long). shape(f16, long). shape(f17, round). shape(f18, round).
shape(f19, round). shape(f20, round). shape(f21, round). shape(f22, long). shape(f23, long). shape(f24, long).
shape(f25, long). shape(f26, long). shape(f27, long). shape(f28, long). shape(f29, round). shape(f30, long).
shape(f31, long). shape(f32, long). shape(f33, long). shape(f34, round). shape(f35, round). shape(f36, round).
shape(f37, round). shape(f38, long). shape(f39, long). shape(f40, long).
weight(f1, 190). weight(f2, 160). weight(f3, 120). weight(f4, 140). weight(f5, 130). weight(f6, 130).
weight(f7, 190). weight(f8, 150). weight(f9, 80). weight(f10, 80). weight(f11, 90). weight(f12, 190).
weight(f13, 150). weight(f14, 150). weight(f15, 100). weight(f16, 120). weight(f17, 90). weight(f18, 90).
weight(f19, 170). weight(f20, 160). weight(f21, 150). weight(f22, 180). weight(f23, 190). weight(f24, 140).
weight(f25, 120). weight(f26, 150). weight(f27, 170). weight(f28, 180). weight(f29, 100). weight(f30, 160).
weight(f31, 150). weight(f32, 160). weight(f33, 80). weight(f34, 180). weight(f35, 100). weight(f36, 170).
weight(f37, 80). weight(f38, 80). weight(f39, 120). weight(f40, 140).
%! unseen examples
gives(fruit(f22,Out), Out, banana). gives(fruit(f31,Out), Out, banana). gives(fruit(f38,Out), Out, banana).
gives(fruit(f4,Out), Out, apple). gives(fruit(f35,Out), Out, lemon). gives(fruit(f10,Out), Out, lemon).
gives(fruit(f2,Out), Out, banana). gives(fruit(f12,Out), Out, banana). gives(fruit(f26,Out), Out, banana).
gives(fruit(f39,Out), Out, banana). gives(fruit(f6,Out), Out, apple). gives(fruit(f36,Out), Out, lemon).
gives(fruit(f28,Out), Out, banana). gives(fruit(f13,Out), Out, banana). gives(fruit(f37,Out), Out, apple).
gives(fruit(f30,Out), Out, banana). gives(fruit(f11,Out), Out, banana). gives(fruit(f27,Out), Out, banana).
gives(fruit(f33,Out), Out, banana). gives(fruit(f24,Out), Out, banana). gives(fruit(f40,Out), Out, banana).
gives(fruit(f8,Out), Out, banana). gives(fruit(f5,Out), Out, banana). gives(fruit(f16,Out), Out, banana).
gives(fruit(f21,Out), Out, apple). gives(fruit(f17,Out), Out, apple). gives(fruit(f29,Out), Out, lemon).
gives(fruit(f34,Out), Out, apple). gives(fruit(f32,Out), Out, banana). gives(fruit(f25,Out), Out, banana).
gives(fruit(f23,Out), Out, banana). gives(fruit(f3,Out), Out, apple). gives(fruit(f19,Out), Out, lemon).
gives(fruit(f18,Out), Out, apple). gives(fruit(f7,Out), Out, banana). gives(fruit(f14,Out), Out, banana).
gives(fruit(f15,Out), Out, banana). gives(fruit(f20,Out), Out, apple). gives(fruit(f9,Out), Out, banana).
gives(fruit(f1,Out), Out, apple).
