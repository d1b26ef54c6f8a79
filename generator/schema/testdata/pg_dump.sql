--
-- PostgreSQL database dump
--

\restrict abc123
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);

CREATE TYPE public.mood AS ENUM ('sad', 'ok');
CREATE TYPE public.place AS (street text, floor smallint);
CREATE DOMAIN public.cents AS bigint CONSTRAINT cents_check CHECK ((VALUE >= 0));

CREATE FUNCTION public.touch() RETURNS trigger LANGUAGE plpgsql AS $_$
BEGIN
CREATE TABLE never (a int); -- it's no table
END; $_$;

CREATE TABLE public.customers (
    id integer NOT NULL,
    "Name" character varying(80) DEFAULT 'C:\'::character varying NOT NULL,
    key text,
    mood public.mood,
    home public.place,
    credit public.cents,
    phones text[],
    grid integer[][],
    balance numeric,
    rate numeric(7,4) CHECK (rate IS NOT NULL OR id < 0),
    share double precision,
    profile jsonb,
    opens time without time zone,
    born timestamp(3) without time zone,
    visits timestamp without time zone[],
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT positive CHECK ((id > 0))
);
ALTER TABLE public.customers OWNER TO shop;
COMMENT ON TABLE public.customers IS 'Everyone who has bought';
COMMENT ON COLUMN public.customers."Name" IS 'As on the card''s face;
two lines';

CREATE TABLE public.orders (
    shop_id smallint NOT NULL,
    id bigint,
    placed_on date NOT NULL
)
PARTITION BY RANGE (placed_on);
CREATE TABLE public.orders_2026 (shop_id smallint NOT NULL, id bigint, placed_on date NOT NULL);
CREATE TABLE public.orders_2027 PARTITION OF public.orders FOR VALUES FROM ('2027-01-01') TO ('2028-01-01');
CREATE TABLE audit.orders (changed_by text) INHERITS (public.orders);
CREATE VIEW public.recent AS SELECT id FROM public.orders;

COPY public.customers (id, "Name") FROM stdin;
1	O'Brien; CREATE TABLE no (a int);
\.

ALTER TABLE ONLY public.orders ATTACH PARTITION public.orders_2026 FOR VALUES FROM ('2026-01-01') TO ('2027-01-01');
ALTER TABLE ONLY public.customers ALTER COLUMN id SET DEFAULT nextval('public.customers_id_seq'::regclass);
ALTER TABLE ONLY public.customers
    ADD CONSTRAINT customers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_fk FOREIGN KEY (id) REFERENCES public.customers(id);
