SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.lc_cells (
    source_id bigint NOT NULL,
    "position" integer NOT NULL,
    column_index integer NOT NULL,
    column_name text NOT NULL,
    column_type text NOT NULL,
    text text NOT NULL,
    number numeric,
    date date,
    link text,
    second_number numeric,
    unit text
);
CREATE VIEW public.cells AS
 SELECT lc_cells.source_id,
    lc_cells."position",
    lc_cells.column_index,
    lc_cells.column_name,
    lc_cells.column_type,
    lc_cells.text,
    lc_cells.number,
    lc_cells.date,
    lc_cells.link,
    lc_cells.second_number,
    lc_cells.unit
   FROM public.lc_cells;
CREATE TABLE public.films (
    title text,
    year bigint,
    source_id bigint,
    "position" bigint,
    page_title text,
    heading text,
    url text,
    license text,
    line text,
    CONSTRAINT lc_made_by_listcrawl CHECK ((1 = 1))
);
CREATE TABLE public.lc_checkpoints (
    input_hash text NOT NULL,
    input text NOT NULL,
    fingerprint text NOT NULL,
    "position" bigint NOT NULL,
    done boolean NOT NULL,
    note text
);
CREATE TABLE public.lc_definitions (
    name text NOT NULL,
    definition text NOT NULL
);
CREATE TABLE public.lc_index (
    source_id bigint NOT NULL,
    terms tsvector NOT NULL
);
ALTER TABLE ONLY public.lc_index ALTER COLUMN terms SET STATISTICS 0;
CREATE TABLE public.lc_pages (
    id bigint NOT NULL,
    url_hash text NOT NULL,
    url text NOT NULL,
    site text NOT NULL,
    title text,
    language text,
    revision text,
    license text,
    etag text,
    last_modified text,
    recipe text,
    captures text,
    fetched_at timestamp with time zone,
    gone_at timestamp with time zone
);
CREATE SEQUENCE public.lc_pages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.lc_pages_id_seq OWNED BY public.lc_pages.id;
CREATE TABLE public.lc_rows (
    source_id bigint NOT NULL,
    version integer NOT NULL,
    "position" integer NOT NULL,
    line text NOT NULL,
    data json NOT NULL
);
CREATE TABLE public.lc_run_counts (
    run_id bigint NOT NULL,
    name text NOT NULL,
    total bigint NOT NULL
);
CREATE TABLE public.lc_runs (
    id bigint NOT NULL,
    kind text NOT NULL,
    command text NOT NULL,
    job text,
    host text NOT NULL,
    process text,
    started_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    outcome text,
    message text
);
CREATE SEQUENCE public.lc_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.lc_runs_id_seq OWNED BY public.lc_runs.id;
CREATE TABLE public.lc_schema_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.lc_sources (
    id bigint NOT NULL,
    page_id bigint NOT NULL,
    scope text,
    version integer NOT NULL,
    gone_at timestamp with time zone
);
CREATE SEQUENCE public.lc_sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.lc_sources_id_seq OWNED BY public.lc_sources.id;
CREATE TABLE public.lc_versions (
    source_id bigint NOT NULL,
    version integer NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    revision text,
    content_hash text NOT NULL,
    harvest_hash text NOT NULL,
    heading text NOT NULL,
    heading_path text NOT NULL,
    language text,
    method text NOT NULL,
    method_version text NOT NULL,
    confidence double precision,
    row_count integer NOT NULL,
    column_count integer NOT NULL,
    columns text NOT NULL,
    payload bytea NOT NULL
);
CREATE VIEW public.record_history AS
 SELECT r.source_id,
    r.version,
    r."position",
    r.line,
    r.data,
    v.valid_from,
    v.valid_to
   FROM (public.lc_rows r
     JOIN public.lc_versions v ON (((v.source_id = r.source_id) AND (v.version = r.version))));
CREATE VIEW public.records AS
 SELECT r.source_id,
    r."position",
    r.line,
    r.data
   FROM (public.lc_rows r
     JOIN public.lc_sources s ON (((s.id = r.source_id) AND (s.version = r.version))))
  WHERE (s.gone_at IS NULL);
CREATE VIEW public.sources AS
 SELECT s.id,
    p.url,
    p.title AS page_title,
    v.heading,
    v.heading_path,
    v.language,
    p.license,
    v.method,
    v.confidence,
    v.row_count,
    v.column_count,
    p.fetched_at,
    p.site,
    p.revision,
    v.method_version,
    s.version,
    v.content_hash,
    v.valid_from AS changed_at
   FROM ((public.lc_sources s
     JOIN public.lc_pages p ON ((p.id = s.page_id)))
     JOIN public.lc_versions v ON (((v.source_id = s.id) AND (v.version = s.version))))
  WHERE (s.gone_at IS NULL);
ALTER TABLE ONLY public.lc_pages ALTER COLUMN id SET DEFAULT nextval('public.lc_pages_id_seq'::regclass);
ALTER TABLE ONLY public.lc_runs ALTER COLUMN id SET DEFAULT nextval('public.lc_runs_id_seq'::regclass);
ALTER TABLE ONLY public.lc_sources ALTER COLUMN id SET DEFAULT nextval('public.lc_sources_id_seq'::regclass);
INSERT INTO public.films VALUES ('The Salt Road', 1987, 1, 1, 'A page', 'Films', 'https://a.example/', 'CC0', '1987 - The Salt Road');
INSERT INTO public.films VALUES ('Winter Orchard', 1991, 1, 2, 'A page', 'Films', 'https://a.example/', 'CC0', '1991 - Winter Orchard');
INSERT INTO public.films VALUES ('A Map of Small Rivers', 1996, 1, 3, 'A page', 'Films', 'https://a.example/', 'CC0', '1996 - A Map of Small Rivers');
INSERT INTO public.lc_cells VALUES (1, 1, 1, 'year', 'year', '1987', 1987, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (1, 1, 2, 'title', 'text', 'The Salt Road', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (1, 2, 1, 'year', 'year', '1991', 1991, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (1, 2, 2, 'title', 'text', 'Winter Orchard', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (1, 3, 1, 'year', 'year', '1996', 1996, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (1, 3, 2, 'title', 'text', 'A Map of Small Rivers', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (3, 1, 1, 'place', 'text', '灯台 Café', NULL, NULL, 'https://b.example/灯台', NULL, NULL);
INSERT INTO public.lc_cells VALUES (3, 1, 2, 'date', 'date', '3 May 1990', 1990, '1990-05-03', NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (3, 1, 3, 'price', 'money', '€1.200,50', 1200.50, NULL, NULL, NULL, 'EUR');
INSERT INTO public.lc_cells VALUES (3, 1, 5, 'number', 'integer', '4', 4, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (4, 1, 1, 'film', 'text', 'Winter Orchard', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (4, 1, 2, 'prize', 'text', 'Reel', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (4, 2, 1, 'film', 'text', 'The Salt Road', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_cells VALUES (4, 2, 2, 'prize', 'text', 'Jury', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.lc_checkpoints VALUES ('143ee9a7c499b6c260079556cbc58b3c', '/archives/a.warc.gz', 'fingerprint', 1234, true, 'cut short');
INSERT INTO public.lc_definitions VALUES ('films', '{"ids": [], "heading": "films", "search": null, "filters": {"language": null, "site": null, "columns": [], "types": [], "min_rows": null, "min_confidence": null}, "columns": ["title", "year"], "rename": {}, "pivot": false}');
INSERT INTO public.lc_index VALUES (1, '''1987'' ''1991'' ''1996'' ''_ctitle'' ''_cyear'' ''_hfilms'' ''_kc77e7a1c'' ''_lf359c142'' ''_n2b36786b'' ''_nbb827337'' ''_p18'' ''_r2'' ''_s6eec9b9f'' ''_sb26db5cc'' ''_ta'' ''_tpage'' ''_v49367116'' ''_v4ddd3537'' ''_v53f3dbbd'' ''_y3b8ba7c7'' ''_ybb827337'' ''_z8d0fd76451a514eb'' ''a'' ''films'' ''map'' ''of'' ''orchard'' ''page'' ''rivers'' ''road'' ''salt'' ''small'' ''the'' ''title'' ''winter'' ''year''');
INSERT INTO public.lc_index VALUES (3, '''1'' ''1990'' ''200'' ''3'' ''4'' ''50'' ''_cdate'' ''_cnote'' ''_cnumber'' ''_cplace'' ''_cprice'' ''_hfares'' ''_htravel'' ''_kcb370d3e'' ''_l398ede2c'' ''_n741d53cd'' ''_n96901f54'' ''_naa9e377a'' ''_ncac822d9'' ''_ncfbdfa14'' ''_p0'' ''_r1'' ''_s6eec9b9f'' ''_s8be08909'' ''_tsao'' ''_ttome'' ''_v57cf05a9'' ''_v592d3e56'' ''_ve7383a39'' ''_y3b8ba7c7'' ''_y5a0fab0b'' ''_yaa9e377a'' ''_yb7df13e4'' ''_z1e6e801cfbe7f3e7'' ''cafe'' ''date'' ''fares'' ''may'' ''note'' ''number'' ''place'' ''price'' ''sao'' ''tome'' ''travel'' ''台'' ''灯'' ''灯台''');
INSERT INTO public.lc_index VALUES (4, '''_cfilm'' ''_cprize'' ''_hprizes'' ''_k4777aeec'' ''_lf359c142'' ''_n51c88bc1'' ''_n8244be22'' ''_p18'' ''_r2'' ''_s6eec9b9f'' ''_s8be08909'' ''_tsao'' ''_ttome'' ''_v1335b02c'' ''_v49367116'' ''_v4ddd3537'' ''_vf2e00c51'' ''_y3b8ba7c7'' ''_z1152549e4ec0b650'' ''film'' ''jury'' ''orchard'' ''prize'' ''prizes'' ''reel'' ''road'' ''salt'' ''sao'' ''the'' ''tome'' ''winter''');
INSERT INTO public.lc_pages VALUES (2, 'befde498a45b6c82084a07709548fe6f', 'https://a.example/', 'a.example', 'A page', 'en', '72', 'CC0', '"v2"', NULL, '{"options": {"method": "best-char"}, "scope": null}', '2024-01-01T00:00:00.000000+00:00 2024-01-02T00:00:00.000000+00:00', '2024-01-02 00:00:00+00', NULL);
INSERT INTO public.lc_pages VALUES (1, '5d1dd98498cb9c1e0fa2a79db2aa6f6c', 'https://b.example/', 'b.example', 'São Tomé', 'en', NULL, NULL, NULL, NULL, '{"options": {"method": "best-char"}, "scope": null}', '2024-01-03T00:00:00.000000+00:00', '2024-01-03 00:00:00+00', NULL);
INSERT INTO public.lc_rows VALUES (1, 1, 1, '1987 - The Salt Road', '{"year":1987,"title":"The Salt Road"}');
INSERT INTO public.lc_rows VALUES (1, 1, 2, '1991 - Winter Orchard', '{"year":1991,"title":"Winter Orchard"}');
INSERT INTO public.lc_rows VALUES (2, 1, 1, '2003 - Skarv Express', '{"year":2003,"title":"Skarv Express"}');
INSERT INTO public.lc_rows VALUES (2, 1, 2, '2008 - Northern Tern', '{"year":2008,"title":"Northern Tern"}');
INSERT INTO public.lc_rows VALUES (2, 1, 3, '2015 - Lady of the Sound', '{"year":2015,"title":"Lady of the Sound"}');
INSERT INTO public.lc_rows VALUES (1, 2, 1, '1987 - The Salt Road', '{"year":1987,"title":"The Salt Road"}');
INSERT INTO public.lc_rows VALUES (1, 2, 2, '1991 - Winter Orchard', '{"year":1991,"title":"Winter Orchard"}');
INSERT INTO public.lc_rows VALUES (1, 2, 3, '1996 - A Map of Small Rivers', '{"year":1996,"title":"A Map of Small Rivers"}');
INSERT INTO public.lc_rows VALUES (3, 1, 1, '灯台 Café, 3 May 1990: €1.200,50', '{"place":"灯台 Café","date":"1990-05-03","price":1200.5,"note":null,"number":4}');
INSERT INTO public.lc_rows VALUES (4, 1, 1, 'Winter Orchard - Reel', '{"film":"Winter Orchard","prize":"Reel"}');
INSERT INTO public.lc_rows VALUES (4, 1, 2, 'The Salt Road - Jury', '{"film":"The Salt Road","prize":"Jury"}');
INSERT INTO public.lc_run_counts VALUES (1, 'changed', 1);
INSERT INTO public.lc_run_counts VALUES (1, 'dropped: menu', 2);
INSERT INTO public.lc_run_counts VALUES (1, 'gone', 1);
INSERT INTO public.lc_run_counts VALUES (1, 'lists', 7);
INSERT INTO public.lc_run_counts VALUES (1, 'new', 4);
INSERT INTO public.lc_run_counts VALUES (1, 'pages', 3);
INSERT INTO public.lc_run_counts VALUES (1, 'rows', 11);
INSERT INTO public.lc_run_counts VALUES (1, 'tables', 5);
INSERT INTO public.lc_runs VALUES (1, 'harvest', 'harvest a.warc.gz', NULL, 'host', NULL, '2026-12-25 10:54:59.848418+00', '2026-12-25 10:54:59.914142+00', 'finished', NULL);
INSERT INTO public.lc_schema_version VALUES ('0001');
INSERT INTO public.lc_sources VALUES (1, 2, NULL, 2, NULL);
INSERT INTO public.lc_sources VALUES (2, 2, NULL, 1, '2024-01-02 00:00:00+00');
INSERT INTO public.lc_sources VALUES (3, 1, NULL, 1, NULL);
INSERT INTO public.lc_sources VALUES (4, 1, NULL, 1, NULL);
INSERT INTO public.lc_versions VALUES (1, 1, '2024-01-01 00:00:00+00', '2024-01-02 00:00:00+00', NULL, '0850c133073b64a5b094621f17c7cbac', 'e41c979d96839c878b8e33253c62d96f', 'Films', 'Films', 'en', 'by-hand', '1', 0.9, 2, 2, '[["year","year","line"],["title","text","line"]]', '\x78017d90414f84301085ff4a3367d6c0c664859b17af9ba88907424885596852864d69d5cd66ffbbaf60c4b8d103b4f366deebd79ec99ac95371c62a3c5151560979dd5141c1524247dd71ed8db70ce55ec5126acfba35d2d547ed7b58e8c1d8612238ad962ec49982583078084e8c0f0ec241db89139a82736390689f4fbb2434b0efc71696d7d3a6d7d2c2b748f51bbbc98c825606b119e5605a960669e94d1e051b068931259d583bcc7c2df132e0296941c795f8c3a3bde80045e974bd064072e3fb1c95c196e5773bb551cf3dab276dbd7a1c35b0f03612ac5d7f386199452f4d6e5146e3da9f778b29c2fc8edb25dbf447648599f86d67803c03c08b11cf4eed5dd36bf70f418ef7f926c8b33f09aef280905d2154974f7d7ead59');
INSERT INTO public.lc_versions VALUES (2, 1, '2024-01-01 00:00:00+00', '2024-01-02 00:00:00+00', NULL, '6bebec139f35e5ad95561f2171674d7e', 'ca96a2e617d5cd99703e2969f7eeced2', 'Ferries', 'Ferries', 'en', 'by-hand', '1', 0.9, 3, 2, '[["year","year","line"],["title","text","line"]]', '\x78017d91cd6ec23010845fc5dab3a912282acdad87f654f5426f08452e7112abc646fea120c4bb771c5705a1a68738f1eccef8f3e6445af940d5096f233d55ab35a7203aaa286ae2b4139dac830a5a427962690bb597a251a6ab7722f4b0d08b744ec10daf16a68ba9ab2269d0da466754880e422bb4979c7c74ce46930286f3ce9cb632f4b681e5e338e98569e0cb52bd97ce2b6b502a216eac695523cd0669c5dd631274dc9a14b3a2a3140e3d3faf741df0ac28c3e352f21050ce3a40b175a2be044072f66b882a619b16c58c4dd8f253b83d7b3eec9cf49e38a663a2d6970527e45ed40a7e8f6d325eeac357362598dbb8073e2dae22d7e849cf34032c00f0665de8a533ec1dcb3f008b6b80c528c06ddc08c06c0028e7007815cd91d99681822dd37f1b8728e75710e57c14e2af4880607abfc3cd93589fbf01e398d963');
INSERT INTO public.lc_versions VALUES (1, 2, '2024-01-02 00:00:00+00', NULL, '72', '8d0fd76451a514eb19b116fb3487f8d8', 'bc531c12b4d4ace0478ffe1a19b4411c', 'Films', 'Films', 'en', 'by-hand', '1', 0.9, 3, 2, '[["year","year","line"],["title","text","line"]]', '\x78017d91c16ec23010447fc5da73a808ad80e4c6a5b7aa1254ea01a1684b9cc4926323c76e8b10ffde715215549a1e12676777c6cfce89b4ea3ce527ac4676946f770979ae29a7a029a103d7b2f0ca6b0965256209b5915c2a531707f60d2cf4a874db119c9a4d1de24c4ed260b00ace281f1c848a752713ea8273369868ef773b27d44adfd81296b7e3a46153c23748c5bb749db206ad14e2de9a4a95d2ec9136bdcba2a0436b62cc968e921d66be977818f06c6940c791e4a7477bd0018ad271710980e4ec471f95c29666cb85988897468a0d6b2fd6968185bb3141ebcb0b3b0cb3e84d930794d178e9f75f8329c2fc8e5b24b3e955e40e33f199f500590a805765bc74e2d9ed1b76ff1064b89f1f822c1d25b8c90342fa07c2fd803007c24a3cf141d84a6c5ad65aac55fc29e37791cdaf49e6a32463b1005ade00edce5f11a8dad8');
INSERT INTO public.lc_versions VALUES (3, 1, '2024-01-03 00:00:00+00', NULL, NULL, '1e6e801cfbe7f3e79a7eeab4af1e2b36', 'f651c6bca59973f79a1b47813cd20cd3', 'Fares', 'Travel > Fares', 'pt-BR', 'by-hand', '1', NULL, 1, 5, '[["place","text","line"],["date","date","line"],["price","money","line"],["note","text","line"],["number","integer","number"]]', '\x780175904d4ec3301085af12cdda6d93fe08354b10ecd894b28aa2ca256e12c9b123c7e98faa2ee0021c82552524b8436f8284b806cf498176c12676deccfbe68db724f3ca52b8c5a94445611433b23ca590b42446254fc5cce6560a28778717ed4d7571d8a392099ee42a9d95dc66b0d1d4f0a570961b6e0002467295d6f0c359dacee504b5456d546e6b036dc165251855b531ba560ee5a6b7531fb4b242598a778c0a61339d8031df7432ae12505a69b614a6cab542298008cf224f847a005bd5523a45d68572d4884ac951c06a626d71b8651131a2845b271f8f5fb93479d35e682536a7fd4a37fd6718ac0aaae1b3d381aa2ee6c2c09a6395b4b91da518fd46af9a5c01227c3dbe7d3ebf7b577c71d8336fe0ddf28d178cc77ee87d3cbd06ddbeefb3914f2c8a7c76c1880399595b5661af37ef8a352f4a297a2d0325255684014346c0e0df81dca2e76340032c66ed3bfd8b730ff49707a6310bc6101df4e875d78e3feaf8036a9496e98ce7e1fb011bf84e0eb04fd7edd3cc6e035cdf4f90d1dd7fbec83b3cb644c393d6939e388e77df9ec1e817');
INSERT INTO public.lc_versions VALUES (4, 1, '2024-01-03 00:00:00+00', NULL, NULL, '1152549e4ec0b650b616488bf42d1b53', '7d3699ed88d3d0fa9e3de91cc2e2da45', 'Prizes', 'Prizes', 'en', 'by-hand', '1', 0.9, 2, 2, '[["film","text","line"],["prize","text","line"]]', '\x78017590414ec3301045af12cdda454941207a0436a0b6128baa8a4c32492c39e3cab18152f534ac38472fc6775ba9a1128bc4d29ffffe1f7b47d60c81663b9cc203cd566b4541b734a36849d146b75c06132c43591cbe5db674fde107938e756da42d373a74c0e8c59b2f0400b75ada080e040b9c4df46242f4101a6d07563444ef5d94c41f2bf78a7a0e9dab81bc6d279d961adc492adfd90fc6094605c4ca49636a960a69f9cd63126cec25c5aca831b68727f067c0916e847d56b449ab5deb581436afcb4b0024ef3e8e5105b05723817df6ecab4efb3a9b647366bc095e48a2b5971f2aaecd70e5aab81b39d31e67be7850d3623cc26c8d6f0acbb2e36ca16dc8e64ea7caa7e8b7ff55fef19e1a6fc7b1883be3c5bd9ae6e3d1b171bdff0557d9a98f');
SELECT pg_catalog.setval('public.lc_pages_id_seq', 2, true);
SELECT pg_catalog.setval('public.lc_runs_id_seq', 1, true);
SELECT pg_catalog.setval('public.lc_sources_id_seq', 4, true);
ALTER TABLE ONLY public.lc_cells
    ADD CONSTRAINT lc_cells_pkey PRIMARY KEY (source_id, "position", column_index);
ALTER TABLE ONLY public.lc_checkpoints
    ADD CONSTRAINT lc_checkpoints_pkey PRIMARY KEY (input_hash);
ALTER TABLE ONLY public.lc_definitions
    ADD CONSTRAINT lc_definitions_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.lc_index
    ADD CONSTRAINT lc_index_pkey PRIMARY KEY (source_id);
ALTER TABLE ONLY public.lc_pages
    ADD CONSTRAINT lc_pages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.lc_rows
    ADD CONSTRAINT lc_rows_pkey PRIMARY KEY (source_id, version, "position");
ALTER TABLE ONLY public.lc_run_counts
    ADD CONSTRAINT lc_run_counts_pkey PRIMARY KEY (run_id, name);
ALTER TABLE ONLY public.lc_runs
    ADD CONSTRAINT lc_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.lc_schema_version
    ADD CONSTRAINT lc_schema_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.lc_sources
    ADD CONSTRAINT lc_sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.lc_versions
    ADD CONSTRAINT lc_versions_pkey PRIMARY KEY (source_id, version);
CREATE INDEX lc_index_terms ON public.lc_index USING gin (terms) WITH (fastupdate=off);
CREATE INDEX lc_pages_by_age ON public.lc_pages USING btree (fetched_at, id);
CREATE UNIQUE INDEX lc_pages_by_url ON public.lc_pages USING btree (url_hash);
CREATE INDEX lc_sources_by_page ON public.lc_sources USING btree (page_id);
CREATE INDEX lc_versions_by_content ON public.lc_versions USING btree (content_hash, valid_to);
ALTER TABLE ONLY public.lc_sources
    ADD CONSTRAINT lc_sources_page_id_fkey FOREIGN KEY (page_id) REFERENCES public.lc_pages(id);
ALTER TABLE ONLY public.lc_versions
    ADD CONSTRAINT lc_versions_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.lc_sources(id);
