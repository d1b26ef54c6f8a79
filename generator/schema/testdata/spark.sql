create table lake.trips (
  id bigint, shop int not null, seen timestamp, seq long,
  pickup struct<lat: double not null, at: timestamp_ntz> not null comment 'Where and when'
) using hudi partitioned by (days(seen), bucket(8, id))
tblproperties (type = 'mor', primaryKey = 'shop, id', preCombineField = 'seq')
create or replace table lake.copy as select * from lake.trips
