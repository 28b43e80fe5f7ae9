%! task
father(omar8, milo7). father(omar8, ned9). father(omar8, hal4). father(gus7, quinn9). father(gus7, ada5).
father(ned9, cora7). father(ned9, vera9). father(cora7, nora8). father(cora7, amy4). father(kit8, cora2).
father(kit8, zack9). father(mo, saul5). father(mo, lou5). father(mo, kai2). father(saul5, finn).
father(saul5, xena9). father(bo7, uri7). father(cy7, ada6). father(cy7, ivy5).
mother(xena4, milo7). mother(xena4, ned9). mother(xena4, hal4). mother(milo7, quinn9). mother(milo7, ada5).
mother(quinn3, cora7). mother(quinn3, vera9). mother(vera1, nora8). mother(vera1, amy4). mother(walt2, cora2).
mother(walt2, zack9). mother(zack9, saul5). mother(zack9, lou5). mother(zack9, kai2). mother(pia6, finn).
mother(pia6, xena9). mother(lou5, uri7). mother(kai2, ada6). mother(kai2, ivy5).
pos(grandparent(walt2,saul5)). pos(grandparent(omar8,cora7)). pos(grandparent(ned9,nora8)).
pos(grandparent(kit8,kai2)). pos(grandparent(zack9,xena9)). pos(grandparent(quinn3,nora8)).
pos(grandparent(zack9,ivy5)). pos(grandparent(xena4,ada5)). pos(grandparent(mo,ivy5)). pos(grandparent(kit8,saul5)).
pos(grandparent(omar8,quinn9)). pos(grandparent(walt2,kai2)).
neg(grandparent(vera1,xena9)). neg(grandparent(mo,lou5)). neg(grandparent(uri7,nora8)). neg(grandparent(mo,mo)).
neg(grandparent(vera9,kit8)). neg(grandparent(lou5,saul5)). neg(grandparent(kai2,kai2)). neg(grandparent(hal4,kit8)).
neg(grandparent(finn,pia6)). neg(grandparent(vera9,vera1)). neg(grandparent(ned9,saul5)).
neg(grandparent(cora7,finn)).
%! answer
grandparent(X, Y) :- par(X, Z), par(Z, Y).
par(X, Y) :- mother(X, Y).
par(X, Y) :- father(X, Y).
%! unseen facts
father(cy1, yara6). father(cy1, uri8). father(uri9, yara1). father(uri9, kit4). father(ben2, tina2).
father(ben2, pia2). father(yara1, jo9). father(yara1, cy4). father(kit4, ivy9). father(tina6, gus7).
father(tina6, jack9). father(hugo4, amy6). father(hugo4, omar7). father(hugo4, vera6). father(omar7, saul).
father(ivy2, hal9). father(ivy2, amy). father(ivy2, nora3). father(cy8, hugo8). father(cy8, bo4). father(cy8, nora6).
father(nora6, amy7). father(nora6, uri5). father(amy7, lena5). father(amy7, kai1). father(amy7, amy2).
father(ivy5, gia3). father(gia3, rosa4). father(gia3, rosa8). father(zack6, hal6). father(zack6, vera2).
mother(omar5, yara6). mother(omar5, uri8). mother(yara6, yara1). mother(yara6, kit4). mother(uri8, tina2).
mother(uri8, pia2). mother(jo2, jo9). mother(jo2, cy4). mother(mo8, ivy9). mother(walt9, gus7). mother(walt9, jack9).
mother(gus7, amy6). mother(gus7, omar7). mother(gus7, vera6). mother(cy5, saul). mother(vera6, hal9).
mother(vera6, amy). mother(vera6, nora3). mother(pia, hugo8). mother(pia, bo4). mother(pia, nora6).
mother(jack1, amy7). mother(jack1, uri5). mother(hugo, lena5). mother(hugo, kai1). mother(hugo, amy2).
mother(flo1, gia3). mother(bo8, rosa4). mother(bo8, rosa8). mother(rosa4, hal6). mother(rosa4, vera2).
%! unseen examples
neg(grandparent(nora3,tina6)). neg(grandparent(bo8,uri9)). neg(grandparent(rosa8,kit4)).
neg(grandparent(hugo8,omar7)). neg(grandparent(amy,pia)). neg(grandparent(bo4,jo9)). neg(grandparent(ivy9,hal6)).
neg(grandparent(amy7,kai1)). neg(grandparent(amy2,mo8)). neg(grandparent(yara6,cy1)). neg(grandparent(amy,hal6)).
neg(grandparent(gus7,ivy2)). neg(grandparent(vera6,omar7)). neg(grandparent(amy2,hal6)). neg(grandparent(saul,saul)).
neg(grandparent(hugo8,nora6)). neg(grandparent(pia2,hugo)). neg(grandparent(cy8,lena5)). neg(grandparent(cy4,saul)).
neg(grandparent(hal6,nora3)). neg(grandparent(uri8,tina2)). neg(grandparent(omar7,pia2)).
neg(grandparent(zack6,gus7)). neg(grandparent(zack6,hugo4)). neg(grandparent(hugo8,yara6)).
neg(grandparent(ivy2,ivy5)). neg(grandparent(amy2,flo1)). neg(grandparent(tina6,omar5)).
neg(grandparent(gia3,yara1)). neg(grandparent(cy5,kai1)). neg(grandparent(gia3,cy5)). neg(grandparent(cy4,uri9)).
neg(grandparent(saul,omar7)). neg(grandparent(vera6,yara1)). neg(grandparent(flo1,cy4)).
neg(grandparent(nora3,hal9)). neg(grandparent(uri5,zack6)). neg(grandparent(flo1,zack6)).
neg(grandparent(yara1,lena5)). neg(grandparent(walt9,uri8)). neg(grandparent(tina6,saul)).
neg(grandparent(amy6,bo8)). neg(grandparent(cy5,cy5)). neg(grandparent(vera2,uri5)). neg(grandparent(walt9,cy5)).
neg(grandparent(gia3,uri8)). neg(grandparent(lena5,amy6)). neg(grandparent(walt9,tina2)).
neg(grandparent(amy6,vera2)). neg(grandparent(cy1,vera6)). neg(grandparent(jo2,hugo)). neg(grandparent(cy5,rosa8)).
neg(grandparent(nora6,hugo8)). neg(grandparent(jo2,cy5)). neg(grandparent(walt9,rosa8)). neg(grandparent(nora6,pia)).
neg(grandparent(ivy9,flo1)). neg(grandparent(uri5,pia)). neg(grandparent(zack6,ben2)). neg(grandparent(omar7,zack6)).
pos(grandparent(cy1,pia2)). pos(grandparent(flo1,rosa8)). pos(grandparent(omar5,tina2)).
pos(grandparent(walt9,vera6)). pos(grandparent(uri9,ivy9)). pos(grandparent(cy1,yara1)). pos(grandparent(cy1,tina2)).
pos(grandparent(nora6,amy2)). pos(grandparent(walt9,omar7)). pos(grandparent(flo1,rosa4)).
pos(grandparent(nora6,kai1)). pos(grandparent(gia3,hal6)). pos(grandparent(hugo4,saul)). pos(grandparent(bo8,vera2)).
pos(grandparent(uri9,jo9)). pos(grandparent(cy8,uri5)). pos(grandparent(omar5,yara1)). pos(grandparent(yara6,jo9)).
pos(grandparent(omar5,kit4)). pos(grandparent(jack1,lena5)). pos(grandparent(uri9,cy4)).
pos(grandparent(walt9,amy6)). pos(grandparent(hugo4,nora3)). pos(grandparent(tina6,vera6)).
pos(grandparent(tina6,omar7)). pos(grandparent(ivy5,rosa4)). pos(grandparent(omar5,pia2)).
pos(grandparent(tina6,amy6)). pos(grandparent(cy1,kit4)). pos(grandparent(cy8,amy7)). pos(grandparent(ivy5,rosa8)).
pos(grandparent(bo8,hal6)). pos(grandparent(hugo4,amy)). pos(grandparent(yara6,ivy9)). pos(grandparent(jack1,amy2)).
pos(grandparent(gus7,nora3)). pos(grandparent(pia,uri5)). pos(grandparent(gus7,saul)). pos(grandparent(nora6,lena5)).
pos(grandparent(yara6,cy4)).
