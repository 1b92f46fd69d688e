create table notes (note text);
insert into notes values ('first');
