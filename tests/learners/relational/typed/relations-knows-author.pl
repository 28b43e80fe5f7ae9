%! task
genre(book0, history). genre(book1, poetry). genre(book2, crime). genre(book3, history). genre(book4, crime).
genre(book5, poetry). genre(book6, poetry). genre(book7, history). genre(book8, crime). genre(book9, history).
genre(book10, poetry). genre(book11, history).
has_read(bo, book7). has_read(bo, book11). has_read(bo, book5). has_read(jo, book9). has_read(jo, book2).
has_read(lena, book1). has_read(lena, book9). has_read(gus, book6). has_read(gus, book5). has_read(gus, book11).
has_read(saul, book3). has_read(saul, book5). has_read(saul, book11). has_read(xena, book11). has_read(xena, book7).
has_read(xena, book8). has_read(di, book3). has_read(ada, book0). has_read(ada, book2). has_read(uri, book3).
has_read(tina, book3).
pages(book0, 400). pages(book1, 500). pages(book2, 600). pages(book3, 550). pages(book4, 650). pages(book5, 650).
pages(book6, 300). pages(book7, 550). pages(book8, 300). pages(book9, 150). pages(book10, 650). pages(book11, 100).
reader(bo). reader(amy). reader(jo). reader(lena). reader(finn). reader(yara). reader(iris). reader(gus).
reader(saul). reader(xena). reader(di). reader(omar). reader(ada). reader(uri). reader(tina). reader(ella).
wrote(eco, book0). wrote(calvino, book1). wrote(calvino, book2). wrote(borges, book3). wrote(borges, book4).
wrote(borges, book5). wrote(borges, book6). wrote(dumas, book7). wrote(eco, book8). wrote(borges, book9).
wrote(austen, book10). wrote(austen, book11).
pos(knows_author(xena,dumas)). pos(knows_author(lena,borges)). pos(knows_author(xena,eco)).
pos(knows_author(ada,eco)). pos(knows_author(bo,austen)). pos(knows_author(jo,calvino)).
neg(knows_author(amy,eco)). neg(knows_author(jo,austen)). neg(knows_author(saul,calvino)).
neg(knows_author(ada,dumas)). neg(knows_author(omar,calvino)). neg(knows_author(uri,eco)).
%! answer
knows_author(X, Y) :- has_read(X, B), wrote(Y, B).
%! unseen facts
genre(book0, crime). genre(book1, crime). genre(book2, history). genre(book3, poetry). genre(book4, crime).
genre(book5, poetry). genre(book6, poetry). genre(book7, history). genre(book8, poetry). genre(book9, crime).
genre(book10, poetry). genre(book11, poetry). genre(book12, history). genre(book13, poetry). genre(book14, poetry).
genre(book15, poetry). genre(book16, crime). genre(book17, poetry). genre(book18, poetry). genre(book19, poetry).
genre(book20, poetry). genre(book21, history). genre(book22, crime). genre(book23, crime).
has_read(ada, book21). has_read(cy, book9). has_read(cy, book8). has_read(cy, book5). has_read(uri, book6).
has_read(uri, book0). has_read(gia, book8). has_read(walt, book10). has_read(dev, book18). has_read(nora, book17).
has_read(nora, book22). has_read(kit, book6). has_read(kit, book7). has_read(quinn, book2). has_read(quinn, book18).
has_read(amy, book6). has_read(amy, book16). has_read(amy, book2). has_read(mo, book21). has_read(mo, book9).
has_read(hal, book18). has_read(bo, book7). has_read(jack, book3). has_read(jack, book9). has_read(jack, book20).
has_read(tina, book7). has_read(tina, book16). has_read(tina, book8). has_read(saul, book2). has_read(xena, book5).
has_read(milo, book0). has_read(milo, book2). has_read(milo, book3). has_read(ivy, book7). has_read(ivy, book9).
has_read(rosa, book16). has_read(rosa, book9). has_read(rosa, book6). has_read(zack, book17). has_read(zack, book12).
has_read(zack, book23). has_read(yara, book13). has_read(yara, book9). has_read(yara, book6). has_read(cora, book4).
pages(book0, 500). pages(book1, 600). pages(book2, 650). pages(book3, 300). pages(book4, 450). pages(book5, 650).
pages(book6, 350). pages(book7, 450). pages(book8, 400). pages(book9, 450). pages(book10, 200). pages(book11, 250).
pages(book12, 600). pages(book13, 550). pages(book14, 600). pages(book15, 100). pages(book16, 250).
pages(book17, 450). pages(book18, 250). pages(book19, 500). pages(book20, 600). pages(book21, 350).
pages(book22, 400). pages(book23, 150).
reader(ada). reader(pia). reader(cy). reader(gus). reader(uri). reader(gia). reader(di). reader(walt). reader(ned).
reader(dev). reader(nora). reader(kit). reader(quinn). reader(ben). reader(lou). reader(amy). reader(flo).
reader(mo). reader(hal). reader(iris). reader(bo). reader(jack). reader(tina). reader(saul). reader(xena).
reader(milo). reader(ivy). reader(ella). reader(rosa). reader(zack). reader(yara). reader(cora).
wrote(calvino0, book0). wrote(eco1, book1). wrote(eco0, book2). wrote(eco0, book3). wrote(austen1, book4).
wrote(dumas1, book5). wrote(borges1, book6). wrote(eco1, book7). wrote(dumas1, book8). wrote(dumas1, book9).
wrote(calvino0, book10). wrote(calvino0, book11). wrote(dumas1, book12). wrote(calvino0, book13).
wrote(eco0, book14). wrote(borges0, book15). wrote(calvino1, book16). wrote(dumas0, book17). wrote(borges0, book18).
wrote(calvino1, book19). wrote(austen0, book20). wrote(calvino0, book21). wrote(calvino1, book22).
wrote(borges1, book23).
%! unseen examples
neg(knows_author(hal,austen0)). neg(knows_author(jack,eco1)). neg(knows_author(di,austen1)).
neg(knows_author(hal,dumas0)). neg(knows_author(dev,dumas0)). neg(knows_author(kit,austen1)).
neg(knows_author(ivy,borges1)). neg(knows_author(bo,calvino0)). neg(knows_author(flo,dumas0)).
neg(knows_author(xena,calvino0)). neg(knows_author(ned,borges1)). neg(knows_author(ben,austen0)).
neg(knows_author(cora,calvino1)). neg(knows_author(ada,eco1)). neg(knows_author(walt,calvino1)).
neg(knows_author(quinn,eco1)). neg(knows_author(ned,eco0)). neg(knows_author(rosa,calvino0)).
neg(knows_author(cora,eco1)). neg(knows_author(kit,austen0)). neg(knows_author(lou,borges0)).
neg(knows_author(dev,eco0)). neg(knows_author(amy,dumas1)). neg(knows_author(cy,eco0)).
neg(knows_author(gia,austen0)). neg(knows_author(milo,austen1)). neg(knows_author(lou,borges1)).
neg(knows_author(tina,dumas0)). neg(knows_author(ben,borges0)). neg(knows_author(uri,calvino1)).
neg(knows_author(jack,borges0)). neg(knows_author(lou,eco0)). neg(knows_author(bo,eco0)).
neg(knows_author(ella,austen1)). neg(knows_author(saul,calvino1)). neg(knows_author(gus,dumas0)).
neg(knows_author(bo,dumas0)). neg(knows_author(di,austen0)). neg(knows_author(zack,borges0)).
neg(knows_author(walt,eco0)). neg(knows_author(pia,calvino0)). neg(knows_author(ben,calvino1)).
neg(knows_author(iris,calvino0)). neg(knows_author(cy,austen1)). neg(knows_author(bo,borges1)).
neg(knows_author(dev,austen1)). neg(knows_author(lou,dumas0)). neg(knows_author(rosa,eco1)).
neg(knows_author(milo,borges0)). neg(knows_author(pia,austen1)). neg(knows_author(flo,eco0)).
neg(knows_author(saul,austen0)). neg(knows_author(pia,borges0)). neg(knows_author(xena,austen0)).
neg(knows_author(flo,borges1)). neg(knows_author(saul,calvino0)). neg(knows_author(uri,austen0)).
neg(knows_author(dev,dumas1)). neg(knows_author(gus,eco1)). neg(knows_author(ella,dumas0)).
pos(knows_author(walt,calvino0)). pos(knows_author(zack,dumas0)). pos(knows_author(milo,eco0)).
pos(knows_author(yara,borges1)). pos(knows_author(yara,dumas1)). pos(knows_author(kit,borges1)).
pos(knows_author(rosa,calvino1)). pos(knows_author(dev,borges0)). pos(knows_author(amy,calvino1)).
pos(knows_author(amy,eco0)). pos(knows_author(xena,dumas1)). pos(knows_author(cy,dumas1)).
pos(knows_author(tina,eco1)). pos(knows_author(saul,eco0)). pos(knows_author(jack,dumas1)).
pos(knows_author(rosa,borges1)). pos(knows_author(milo,calvino0)). pos(knows_author(yara,calvino0)).
pos(knows_author(nora,dumas0)). pos(knows_author(kit,eco1)). pos(knows_author(uri,borges1)).
pos(knows_author(hal,borges0)). pos(knows_author(gia,dumas1)). pos(knows_author(uri,calvino0)).
pos(knows_author(zack,dumas1)). pos(knows_author(jack,austen0)). pos(knows_author(cora,austen1)).
pos(knows_author(ivy,dumas1)). pos(knows_author(quinn,eco0)). pos(knows_author(rosa,dumas1)).
pos(knows_author(amy,borges1)). pos(knows_author(tina,dumas1)). pos(knows_author(mo,calvino0)).
pos(knows_author(quinn,borges0)). pos(knows_author(ivy,eco1)). pos(knows_author(mo,dumas1)).
pos(knows_author(nora,calvino1)). pos(knows_author(jack,eco0)). pos(knows_author(bo,eco1)).
pos(knows_author(zack,borges1)).
