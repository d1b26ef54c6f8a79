CREATE TABLE pamphlet (
    id integer NOT NULL,
    fulltext tsvector NOT NULL,
    spatial geometry(Point, 4326),
    key varchar(10),
    FULLTEXT KEY by_key (key),
    FULLTEXT by_words (fulltext),
    SPATIAL INDEX (spatial),
    SPATIAL (spatial)
);
