%! task
genre(book0, crime). genre(book1, crime). genre(book2, crime). genre(book3, history). genre(book4, history).
genre(book5, history). genre(book6, history). genre(book7, poetry). genre(book8, history). genre(book9, history).
genre(book10, crime). genre(book11, poetry).
has_read(rosa, book11). has_read(rosa, book9). has_read(kit, book5). has_read(kit, book9). has_read(saul, book9).
has_read(ivy, book5). has_read(jo, book11). has_read(jo, book9). has_read(iris, book8). has_read(iris, book11).
has_read(iris, book5). has_read(uri, book3). has_read(uri, book5). has_read(omar, book5). has_read(omar, book11).
has_read(di, book7). has_read(nora, book7). has_read(jack, book3). has_read(jack, book10). has_read(zack, book1).
has_read(zack, book5).
pages(book0, 450). pages(book1, 250). pages(book2, 150). pages(book3, 150). pages(book4, 400). pages(book5, 100).
pages(book6, 150). pages(book7, 500). pages(book8, 500). pages(book9, 600). pages(book10, 200). pages(book11, 400).
reader(mo). reader(bo). reader(ella). reader(gus). reader(rosa). reader(kit). reader(saul). reader(ivy). reader(jo).
reader(iris). reader(uri). reader(omar). reader(di). reader(nora). reader(jack). reader(zack).
wrote(austen, book0). wrote(calvino, book1). wrote(dumas, book2). wrote(calvino, book3). wrote(eco, book4).
wrote(borges, book5). wrote(eco, book6). wrote(dumas, book7). wrote(dumas, book8). wrote(calvino, book9).
wrote(eco, book10). wrote(eco, book11).
pos(pages_read(saul,600)). pos(pages_read(bo,0)). pos(pages_read(iris,1000)). pos(pages_read(omar,500)).
pos(pages_read(mo,0)). pos(pages_read(gus,0)). pos(pages_read(nora,500)). pos(pages_read(ella,0)).
%! answer
pages_read(X, S) :- aggregate_all(sum(P), (has_read(X, B), pages(B, P)), S).
%! unseen facts
genre(book0, poetry). genre(book1, crime). genre(book2, crime). genre(book3, poetry). genre(book4, poetry).
genre(book5, history). genre(book6, crime). genre(book7, poetry). genre(book8, history). genre(book9, crime).
genre(book10, history). genre(book11, poetry). genre(book12, crime). genre(book13, poetry). genre(book14, crime).
genre(book15, crime). genre(book16, history). genre(book17, history). genre(book18, crime). genre(book19, poetry).
genre(book20, history). genre(book21, crime). genre(book22, crime). genre(book23, crime).
has_read(dev, book15). has_read(dev, book17). has_read(dev, book5). has_read(kai, book11). has_read(di, book19).
has_read(ed, book20). has_read(ed, book22). has_read(pia, book16). has_read(pia, book15). has_read(mo, book11).
has_read(ella, book9). has_read(gia, book13). has_read(gia, book22). has_read(amy, book20). has_read(amy, book21).
has_read(iris, book18). has_read(uri, book13). has_read(cy, book18). has_read(cy, book10). has_read(kit, book12).
has_read(lou, book2). has_read(lou, book8). has_read(ned, book11). has_read(ned, book13). has_read(jack, book3).
has_read(jack, book13). has_read(milo, book20). has_read(milo, book5). has_read(saul, book7). has_read(ivy, book3).
has_read(ivy, book12). has_read(bo, book16). has_read(hugo, book8). has_read(hugo, book4). has_read(hugo, book10).
has_read(tina, book12). has_read(tina, book3). has_read(tina, book19). has_read(rosa, book23). has_read(rosa, book1).
has_read(rosa, book17). has_read(walt, book19). has_read(zack, book14). has_read(zack, book18).
has_read(lena, book7). has_read(lena, book19). has_read(gus, book23). has_read(gus, book19).
pages(book0, 150). pages(book1, 650). pages(book2, 550). pages(book3, 250). pages(book4, 600). pages(book5, 100).
pages(book6, 250). pages(book7, 350). pages(book8, 200). pages(book9, 300). pages(book10, 550). pages(book11, 350).
pages(book12, 450). pages(book13, 550). pages(book14, 100). pages(book15, 400). pages(book16, 100).
pages(book17, 400). pages(book18, 350). pages(book19, 450). pages(book20, 200). pages(book21, 350).
pages(book22, 300). pages(book23, 500).
reader(dev). reader(kai). reader(di). reader(hal). reader(ed). reader(pia). reader(mo). reader(vera). reader(ella).
reader(gia). reader(amy). reader(iris). reader(uri). reader(cy). reader(kit). reader(lou). reader(ned). reader(jack).
reader(milo). reader(saul). reader(ivy). reader(bo). reader(hugo). reader(tina). reader(nora). reader(rosa).
reader(walt). reader(jo). reader(zack). reader(lena). reader(gus). reader(ben).
wrote(dumas1, book0). wrote(borges1, book1). wrote(eco1, book2). wrote(borges1, book3). wrote(austen0, book4).
wrote(dumas1, book5). wrote(dumas0, book6). wrote(borges1, book7). wrote(borges1, book8). wrote(borges0, book9).
wrote(borges1, book10). wrote(calvino0, book11). wrote(austen1, book12). wrote(dumas1, book13). wrote(eco1, book14).
wrote(dumas1, book15). wrote(calvino0, book16). wrote(dumas0, book17). wrote(eco1, book18). wrote(calvino1, book19).
wrote(calvino0, book20). wrote(eco0, book21). wrote(borges1, book22). wrote(dumas0, book23).
%! unseen examples
gives(pages_read(ned,Out), Out, 900). gives(pages_read(saul,Out), Out, 350). gives(pages_read(dev,Out), Out, 900).
gives(pages_read(zack,Out), Out, 450). gives(pages_read(hugo,Out), Out, 1350). gives(pages_read(lou,Out), Out, 750).
gives(pages_read(nora,Out), Out, 0). gives(pages_read(pia,Out), Out, 500). gives(pages_read(gia,Out), Out, 850).
gives(pages_read(amy,Out), Out, 550). gives(pages_read(vera,Out), Out, 0). gives(pages_read(di,Out), Out, 450).
gives(pages_read(ella,Out), Out, 300). gives(pages_read(ben,Out), Out, 0). gives(pages_read(mo,Out), Out, 350).
gives(pages_read(gus,Out), Out, 950). gives(pages_read(lena,Out), Out, 800). gives(pages_read(uri,Out), Out, 550).
gives(pages_read(kai,Out), Out, 350). gives(pages_read(tina,Out), Out, 1150). gives(pages_read(ivy,Out), Out, 700).
gives(pages_read(jack,Out), Out, 800). gives(pages_read(jo,Out), Out, 0). gives(pages_read(bo,Out), Out, 100).
gives(pages_read(iris,Out), Out, 350). gives(pages_read(cy,Out), Out, 900). gives(pages_read(ed,Out), Out, 500).
gives(pages_read(milo,Out), Out, 300). gives(pages_read(rosa,Out), Out, 1550). gives(pages_read(kit,Out), Out, 450).
gives(pages_read(walt,Out), Out, 450). gives(pages_read(hal,Out), Out, 0).
