%! task
in_club(zack, chess). in_club(uri, choir). in_club(ivy, chess). in_club(ada, chess). in_club(iris, choir).
in_club(kit, choir). in_club(quinn, choir). in_club(gus, chess).
mark(flo, french, 35). mark(zack, drama, 65). mark(uri, algebra, 60). mark(omar, french, 55).
mark(omar, chemistry, 50). mark(ivy, drama, 35). mark(bo, chemistry, 40). mark(bo, algebra, 70).
mark(bo, french, 70). mark(bo, biology, 45). mark(di, drama, 40). mark(di, french, 90). mark(di, algebra, 65).
mark(ada, drama, 30). mark(ada, algebra, 55). mark(walt, algebra, 30). mark(walt, drama, 35).
mark(walt, english, 50). mark(lena, biology, 45). mark(lena, drama, 50). mark(lou, chemistry, 45).
mark(saul, chemistry, 65). mark(saul, english, 60). mark(nora, french, 90). mark(nora, chemistry, 60).
mark(nora, algebra, 85). mark(nora, english, 30). mark(iris, algebra, 80). mark(iris, biology, 60).
mark(ella, algebra, 60). mark(ella, chemistry, 55). mark(ella, french, 65). mark(kit, biology, 85).
mark(ned, chemistry, 35). mark(ned, english, 50). mark(ned, algebra, 90). mark(finn, chemistry, 30).
mark(tina, drama, 60). mark(tina, biology, 65). mark(tina, algebra, 90). mark(tina, french, 95).
mark(quinn, drama, 95). mark(ben, english, 55). mark(ben, french, 60). mark(gus, english, 40).
mark(gus, chemistry, 60). mark(gus, drama, 40). mark(gus, french, 30).
student(flo). student(zack). student(uri). student(omar). student(ivy). student(bo). student(di). student(ada).
student(walt). student(lena). student(lou). student(saul). student(nora). student(iris). student(ella). student(kit).
student(ned). student(finn). student(tina). student(quinn). student(ben). student(gus).
teaches(patel, algebra). teaches(patel, biology). teaches(jones, chemistry). teaches(smith, drama).
teaches(smith, english). teaches(jones, french).
pos(busy(gus)). pos(busy(walt)). pos(busy(bo)). pos(busy(ned)). pos(busy(tina)). pos(busy(di)). pos(busy(nora)).
pos(busy(ella)).
neg(busy(flo)). neg(busy(lou)). neg(busy(zack)). neg(busy(lena)). neg(busy(omar)). neg(busy(ben)). neg(busy(ada)).
neg(busy(saul)). neg(busy(finn)). neg(busy(quinn)). neg(busy(ivy)).
%! answer
busy(X) :- aggregate_all(count, mark(X, _, _), N), N >= 3.
%! unseen facts
in_club(vera, choir). in_club(hal, choir). in_club(ned, choir). in_club(iris, choir). in_club(jack, chess).
in_club(xena, chess). in_club(saul, chess). in_club(dev1, choir). in_club(lou, choir). in_club(dev, chess).
in_club(ivy, choir). in_club(cora1, chess). in_club(ben, chess). in_club(quinn, chess). in_club(kit, choir).
mark(vera, french, 95). mark(vera, chemistry, 80). mark(vera, drama, 60). mark(hal, chemistry, 30).
mark(rosa, english, 90). mark(rosa, algebra, 85). mark(rosa, drama, 90). mark(ella, french, 45).
mark(zack, french, 65). mark(zack, english, 60). mark(zack, chemistry, 80). mark(zack, algebra, 75).
mark(mo, drama, 50). mark(mo, biology, 45). mark(flo, french, 65). mark(flo, drama, 35). mark(flo, english, 55).
mark(ned, english, 45). mark(ned, algebra, 55). mark(ned, biology, 40). mark(iris, french, 55).
mark(iris, english, 35). mark(iris, algebra, 85). mark(iris, biology, 40). mark(jack, chemistry, 50).
mark(jack, french, 50). mark(jack, english, 60). mark(cora, chemistry, 95). mark(cora, algebra, 60).
mark(xena, chemistry, 75). mark(xena, english, 90). mark(xena, algebra, 70). mark(xena, drama, 90).
mark(di, drama, 50). mark(di, biology, 30). mark(di, chemistry, 50). mark(di, french, 65). mark(kai, algebra, 95).
mark(finn, algebra, 75). mark(finn, french, 60). mark(finn, biology, 95). mark(saul, drama, 55).
mark(saul, algebra, 60). mark(uri, biology, 90). mark(uri, french, 30). mark(cy, french, 95). mark(cy, english, 35).
mark(ada1, chemistry, 40). mark(ada1, french, 70). mark(dev1, biology, 50). mark(dev1, french, 70).
mark(lou, algebra, 95). mark(gus, biology, 45). mark(gus, chemistry, 45). mark(gus, french, 80).
mark(gus, drama, 65). mark(walt, french, 95). mark(walt, drama, 90). mark(tina, algebra, 80). mark(milo, drama, 50).
mark(milo, english, 55). mark(milo, algebra, 80). mark(milo, french, 70). mark(amy, english, 70).
mark(amy, chemistry, 30). mark(amy, biology, 60). mark(dev, drama, 45). mark(ben1, algebra, 55).
mark(ben1, biology, 30). mark(ben1, english, 65). mark(ben1, french, 80). mark(gia, chemistry, 70).
mark(gia, french, 70). mark(omar, biology, 40). mark(omar, french, 60). mark(jo, biology, 80).
mark(lena, biology, 50). mark(lena, drama, 85). mark(lena, algebra, 45). mark(nora, drama, 40).
mark(nora, chemistry, 40). mark(nora, french, 55). mark(yara, drama, 60). mark(yara, french, 70).
mark(ivy, drama, 45). mark(ivy, biology, 35). mark(ivy, french, 90). mark(ivy, chemistry, 65). mark(pia, french, 30).
mark(pia, english, 40). mark(pia, chemistry, 50). mark(pia, biology, 90). mark(cora1, english, 90).
mark(cora1, biology, 35). mark(cora1, french, 35). mark(cora1, algebra, 70). mark(ben, algebra, 75).
mark(ben, chemistry, 60). mark(quinn, algebra, 95). mark(quinn, drama, 70). mark(quinn, french, 60).
mark(quinn, chemistry, 45). mark(ed, algebra, 95). mark(ed, english, 45). mark(ed, drama, 95).
mark(ed, chemistry, 70). mark(kit, biology, 50). mark(kit, algebra, 45). mark(kit, drama, 65).
mark(hugo, algebra, 55). mark(hugo, english, 80). mark(hugo, french, 95). mark(bo, french, 65).
mark(bo, biology, 85). mark(bo, drama, 35). mark(ada, french, 30). mark(ada, english, 30).
student(vera). student(hal). student(rosa). student(ella). student(zack). student(mo). student(flo). student(ned).
student(iris). student(jack). student(cora). student(xena). student(di). student(kai). student(finn). student(saul).
student(uri). student(cy). student(ada1). student(dev1). student(lou). student(gus). student(walt). student(tina).
student(milo). student(amy). student(dev). student(ben1). student(gia). student(omar). student(jo). student(lena).
student(nora). student(yara). student(ivy). student(pia). student(cora1). student(ben). student(quinn). student(ed).
student(kit). student(hugo). student(bo). student(ada).
teaches(smith, algebra). teaches(jones, biology). teaches(patel, chemistry). teaches(patel, drama).
teaches(jones, english). teaches(patel, french).
%! unseen examples
neg(busy(mo)). neg(busy(cy)). neg(busy(yara)). neg(busy(ada1)). neg(busy(hal)). neg(busy(gia)). neg(busy(dev1)).
neg(busy(cora)). neg(busy(walt)). neg(busy(omar)). neg(busy(kai)). neg(busy(saul)). neg(busy(ella)). neg(busy(uri)).
neg(busy(dev)). neg(busy(tina)). neg(busy(ben)). neg(busy(jo)). neg(busy(ada)). neg(busy(lou)).
pos(busy(di)). pos(busy(ed)). pos(busy(bo)). pos(busy(quinn)). pos(busy(zack)). pos(busy(ivy)). pos(busy(cora1)).
pos(busy(xena)). pos(busy(finn)). pos(busy(kit)). pos(busy(lena)). pos(busy(jack)). pos(busy(iris)). pos(busy(pia)).
pos(busy(gus)). pos(busy(vera)). pos(busy(amy)). pos(busy(flo)). pos(busy(hugo)). pos(busy(milo)). pos(busy(nora)).
pos(busy(ned)). pos(busy(rosa)). pos(busy(ben1)).
