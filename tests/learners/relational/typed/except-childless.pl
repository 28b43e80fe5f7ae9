%! task
female(cy2). female(rosa9). female(amy3). female(yara8). female(xena). female(iris3). female(rosa1). female(jack7).
female(lena3). female(lou6). female(hal8). female(ada9). female(dev9). female(saul6).
male(tina7). male(nora4). male(gus8). male(cy3). male(zack6). male(hugo8). male(walt6). male(mo3). male(omar6).
male(ed4).
parent(cy2, rosa9). parent(tina7, rosa9). parent(cy2, nora4). parent(tina7, nora4). parent(nora4, yara8).
parent(amy3, yara8). parent(nora4, xena). parent(amy3, xena). parent(yara8, iris3). parent(gus8, iris3).
parent(yara8, rosa1). parent(gus8, rosa1). parent(xena, jack7). parent(cy3, jack7). parent(xena, lena3).
parent(cy3, lena3). parent(lou6, hal8). parent(zack6, hal8). parent(lou6, ada9). parent(zack6, ada9).
parent(ada9, dev9). parent(hugo8, dev9). parent(ada9, walt6). parent(hugo8, walt6). parent(dev9, omar6).
parent(mo3, omar6). parent(dev9, saul6). parent(mo3, saul6). parent(dev9, ed4). parent(mo3, ed4).
pos(childless(omar6)). pos(childless(walt6)). pos(childless(rosa9)). pos(childless(rosa1)). pos(childless(iris3)).
pos(childless(ed4)). pos(childless(jack7)).
neg(childless(xena)). neg(childless(lou6)). neg(childless(dev9)). neg(childless(zack6)). neg(childless(ada9)).
neg(childless(cy3)). neg(childless(mo3)).
%! answer
childless(X) :- \+ parent(X, _).
%! unseen facts
female(flo7). female(jack7). female(rosa7). female(iris6). female(ned4). female(hugo8). female(bo9). female(gus9).
female(cy8). female(pia2). female(pia). female(ada5). female(walt9). female(bo4). female(omar9). female(ella9).
female(zack5). female(lena2). female(rosa4). female(quinn7). female(jo8). female(milo6). female(di9).
male(lou5). male(iris). male(jack1). male(lou3). male(amy7). male(flo1). male(gia5). male(hugo1). male(jack6).
male(ben3). male(ella5). male(walt1). male(hugo5). male(cora7). male(jack). male(amy9). male(gia3). male(saul4).
male(lou7). male(amy5). male(lena5). male(milo9). male(tina8). male(ada8).
parent(flo7, jack7). parent(lou5, jack7). parent(flo7, iris). parent(lou5, iris). parent(flo7, rosa7).
parent(lou5, rosa7). parent(jack7, lou3). parent(jack1, lou3). parent(jack7, amy7). parent(jack1, amy7).
parent(jack7, iris6). parent(jack1, iris6). parent(iris, hugo8). parent(ned4, hugo8). parent(rosa7, bo9).
parent(flo1, bo9). parent(rosa7, gia5). parent(flo1, gia5). parent(lou3, hugo1). parent(gus9, hugo1).
parent(lou3, jack6). parent(gus9, jack6). parent(iris6, cy8). parent(ben3, cy8). parent(iris6, ella5).
parent(ben3, ella5). parent(iris6, pia2). parent(ben3, pia2). parent(walt1, ada5). parent(pia, ada5).
parent(ada5, walt9). parent(hugo5, walt9). parent(ada5, bo4). parent(hugo5, bo4). parent(walt9, omar9).
parent(cora7, omar9). parent(walt9, jack). parent(cora7, jack). parent(walt9, amy9). parent(cora7, amy9).
parent(bo4, saul4). parent(gia3, saul4). parent(lou7, amy5). parent(ella9, amy5). parent(amy5, lena5).
parent(zack5, lena5). parent(amy5, milo9). parent(zack5, milo9). parent(lena5, rosa4). parent(lena2, rosa4).
parent(milo9, jo8). parent(quinn7, jo8). parent(milo9, tina8). parent(quinn7, tina8). parent(ada8, di9).
parent(milo6, di9).
%! unseen examples
neg(childless(cora7)). neg(childless(lena2)). neg(childless(bo4)). neg(childless(walt1)). neg(childless(iris)).
neg(childless(lou7)). neg(childless(ella9)). neg(childless(iris6)). neg(childless(zack5)). neg(childless(quinn7)).
neg(childless(ada8)). neg(childless(milo9)). neg(childless(walt9)). neg(childless(jack1)). neg(childless(gus9)).
neg(childless(hugo5)). neg(childless(milo6)). neg(childless(ben3)). neg(childless(pia)). neg(childless(flo7)).
neg(childless(rosa7)). neg(childless(ned4)). neg(childless(lou3)). neg(childless(gia3)). neg(childless(jack7)).
neg(childless(lena5)). neg(childless(ada5)). neg(childless(amy5)). neg(childless(flo1)). neg(childless(lou5)).
pos(childless(amy7)). pos(childless(omar9)). pos(childless(ella5)). pos(childless(hugo1)). pos(childless(tina8)).
pos(childless(saul4)). pos(childless(hugo8)). pos(childless(gia5)). pos(childless(di9)). pos(childless(amy9)).
pos(childless(rosa4)). pos(childless(jack)). pos(childless(bo9)). pos(childless(jack6)). pos(childless(pia2)).
pos(childless(jo8)). pos(childless(cy8)).
