-- One replica judges at a time. It renews this lease under the row's lock, in the transaction that writes incidents.
create table judge (
    only_row boolean primary key default true check (only_row),
    holder   uuid,
    until    timestamptz not null
);
insert into judge (until) values ('-infinity');
