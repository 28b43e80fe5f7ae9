%! task
female(omar8). female(cy). female(kai3). female(hal1). female(hal8). female(finn2). female(milo3). female(walt4).
female(lena4). female(jo5). female(ada9). female(dev8). female(flo1).
male(ella7). male(hugo4). male(vera5). male(jack5). male(gus5). male(ivy). male(quinn6). male(rosa4). male(dev3).
male(rosa2). male(cy8). male(ada). male(vera2).
parent(omar8, hugo4). parent(ella7, hugo4). parent(omar8, cy). parent(ella7, cy). parent(hugo4, hal1).
parent(kai3, hal1). parent(hal1, jack5). parent(vera5, jack5). parent(hal8, finn2). parent(gus5, finn2).
parent(hal8, milo3). parent(gus5, milo3). parent(hal8, walt4). parent(gus5, walt4). parent(finn2, quinn6).
parent(ivy, quinn6). parent(finn2, rosa4). parent(ivy, rosa4). parent(walt4, lena4). parent(dev3, lena4).
parent(quinn6, rosa2). parent(jo5, rosa2). parent(rosa4, dev8). parent(ada9, dev8). parent(rosa4, cy8).
parent(ada9, cy8). parent(lena4, vera2). parent(ada, vera2). parent(lena4, flo1). parent(ada, flo1).
pos(children(dev3,1)). pos(children(ella7,2)). pos(children(jack5,0)). pos(children(ivy,2)). pos(children(vera2,0)).
pos(children(flo1,0)). pos(children(cy8,0)). pos(children(hal8,3)). pos(children(hugo4,1)). pos(children(rosa2,0)).
%! answer
children(X, N) :- aggregate_all(count, parent(X, _), N).
%! unseen facts
female(cy2). female(vera4). female(gia). female(amy6). female(jo5). female(tina8). female(zack3). female(gia6).
female(di2). female(gia8). female(uri2). female(mo3). female(ben8). female(ivy6). female(xena3). female(xena).
female(bo). female(lena). female(saul9). female(ned7). female(vera1). female(tina7). female(ella6). female(ada2).
female(quinn1).
male(mo5). male(cy7). male(lou). male(iris9). male(cora3). male(ben9). male(bo8). male(ada5). male(ed5). male(ed4).
male(flo4). male(gus). male(flo7). male(ned8). male(cora2). male(di1). male(rosa5). male(kai5). male(rosa2).
male(mo7). male(zack2). male(xena6). male(cora1). male(amy2).
parent(cy2, vera4). parent(mo5, vera4). parent(cy2, gia). parent(mo5, gia). parent(vera4, lou). parent(cy7, lou).
parent(amy6, cora3). parent(iris9, cora3). parent(amy6, jo5). parent(iris9, jo5). parent(cora3, ben9).
parent(tina8, ben9). parent(cora3, bo8). parent(tina8, bo8). parent(cora3, ada5). parent(tina8, ada5).
parent(jo5, zack3). parent(ed5, zack3). parent(jo5, ed4). parent(ed5, ed4). parent(ben9, flo4). parent(gia6, flo4).
parent(ben9, di2). parent(gia6, di2). parent(ben9, gia8). parent(gia6, gia8). parent(bo8, mo3). parent(uri2, mo3).
parent(bo8, gus). parent(uri2, gus). parent(ada5, flo7). parent(ben8, flo7). parent(ned8, xena3).
parent(ivy6, xena3). parent(ned8, cora2). parent(ivy6, cora2). parent(xena3, rosa5). parent(di1, rosa5).
parent(xena3, xena). parent(di1, xena). parent(cora2, kai5). parent(bo, kai5). parent(rosa5, rosa2).
parent(lena, rosa2). parent(rosa5, saul9). parent(lena, saul9). parent(ned7, zack2). parent(mo7, zack2).
parent(ned7, xena6). parent(mo7, xena6). parent(zack2, tina7). parent(vera1, tina7). parent(zack2, ella6).
parent(vera1, ella6). parent(xena6, quinn1). parent(ada2, quinn1). parent(quinn1, amy2). parent(cora1, amy2).
%! unseen examples
gives(children(saul9,Out), Out, 0). gives(children(di1,Out), Out, 2). gives(children(amy2,Out), Out, 0).
gives(children(cy7,Out), Out, 1). gives(children(rosa5,Out), Out, 2). gives(children(cora2,Out), Out, 1).
gives(children(vera1,Out), Out, 2). gives(children(xena6,Out), Out, 1). gives(children(flo7,Out), Out, 0).
gives(children(mo7,Out), Out, 2). gives(children(vera4,Out), Out, 1). gives(children(mo3,Out), Out, 0).
gives(children(rosa2,Out), Out, 0). gives(children(zack3,Out), Out, 0). gives(children(ned7,Out), Out, 2).
gives(children(ben8,Out), Out, 1). gives(children(ben9,Out), Out, 3). gives(children(quinn1,Out), Out, 1).
gives(children(mo5,Out), Out, 2). gives(children(cy2,Out), Out, 2). gives(children(flo4,Out), Out, 0).
gives(children(ella6,Out), Out, 0). gives(children(lou,Out), Out, 0). gives(children(iris9,Out), Out, 2).
gives(children(xena,Out), Out, 0). gives(children(kai5,Out), Out, 0). gives(children(jo5,Out), Out, 2).
gives(children(cora1,Out), Out, 1). gives(children(gia,Out), Out, 0). gives(children(amy6,Out), Out, 2).
gives(children(gia6,Out), Out, 3). gives(children(ivy6,Out), Out, 2). gives(children(tina8,Out), Out, 3).
gives(children(uri2,Out), Out, 2). gives(children(ed4,Out), Out, 0). gives(children(lena,Out), Out, 2).
gives(children(ed5,Out), Out, 2). gives(children(tina7,Out), Out, 0). gives(children(gia8,Out), Out, 0).
gives(children(ada5,Out), Out, 1).
