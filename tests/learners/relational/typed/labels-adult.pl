%! task
age(u1, 18). age(u2, 25). age(u3, 12). age(u4, 17). age(u5, 15). age(u6, 15). age(u7, 40). age(u8, 67). age(u9, 18).
age(u10, 12). age(u11, 17). age(u12, 9). age(u13, 15). age(u14, 15).
town(u1, ely). town(u2, ely). town(u3, rye). town(u4, rye). town(u5, ely). town(u6, rye). town(u7, ely).
town(u8, rye). town(u9, ely). town(u10, ely). town(u11, ely). town(u12, ely). town(u13, ely). town(u14, rye).
pos(adult(u8)). pos(adult(u1)). pos(adult(u9)). pos(adult(u2)). pos(adult(u7)).
neg(adult(u13)). neg(adult(u4)). neg(adult(u5)). neg(adult(u6)). neg(adult(u14)). neg(adult(u11)). neg(adult(u3)).
%! answer
adult(X) :- age(X, A), A >= 18.
%! unseen facts
age(u1, 18). age(u2, 17). age(u3, 25). age(u4, 40). age(u5, 18). age(u6, 9). age(u7, 25). age(u8, 18). age(u9, 15).
age(u10, 12). age(u11, 67). age(u12, 25). age(u13, 18). age(u14, 25). age(u15, 67). age(u16, 67). age(u17, 67).
age(u18, 15). age(u19, 25). age(u20, 67). age(u21, 18). age(u22, 9). age(u23, 12). age(u24, 67). age(u25, 17).
age(u26, 12). age(u27, 9). age(u28, 9).
town(u1, rye). town(u2, rye). town(u3, rye). town(u4, rye). town(u5, rye). town(u6, rye). town(u7, ely).
town(u8, ely). town(u9, rye). town(u10, ely). town(u11, rye). town(u12, ely). town(u13, ely). town(u14, ely).
town(u15, rye). town(u16, rye). town(u17, rye). town(u18, ely). town(u19, ely). town(u20, rye). town(u21, rye).
town(u22, ely). town(u23, rye). town(u24, ely). town(u25, rye). town(u26, rye). town(u27, ely). town(u28, ely).
%! unseen examples
neg(adult(u26)). neg(adult(u22)). neg(adult(u27)). neg(adult(u18)). neg(adult(u2)). neg(adult(u28)). neg(adult(u23)).
neg(adult(u9)). neg(adult(u25)). neg(adult(u6)). neg(adult(u10)).
pos(adult(u8)). pos(adult(u24)). pos(adult(u5)). pos(adult(u11)). pos(adult(u20)). pos(adult(u3)). pos(adult(u21)).
pos(adult(u1)). pos(adult(u14)). pos(adult(u19)). pos(adult(u16)). pos(adult(u13)). pos(adult(u15)). pos(adult(u4)).
pos(adult(u17)). pos(adult(u12)). pos(adult(u7)).
