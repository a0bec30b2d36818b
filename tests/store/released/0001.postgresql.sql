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
INSERT INTO public.lc_runs VALUES (1, 'harvest', 'harvest a.warc.gz', NULL, 'host', NULL, '2026-12-25 21:22:58.442449+00', '2026-12-25 21:22:58.461681+00', 'finished', NULL);
INSERT INTO public.lc_schema_version VALUES ('0001');
INSERT INTO public.lc_sources VALUES (1, 2, NULL, 2, NULL);
INSERT INTO public.lc_sources VALUES (2, 2, NULL, 1, '2024-01-02 00:00:00+00');
INSERT INTO public.lc_sources VALUES (3, 1, NULL, 1, NULL);
INSERT INTO public.lc_sources VALUES (4, 1, NULL, 1, NULL);
INSERT INTO public.lc_versions VALUES (1, 1, '2024-01-01 00:00:00+00', '2024-01-02 00:00:00+00', NULL, '0850c133073b64a5b094621f17c7cbac', 'e41c979d96839c878b8e33253c62d96f', 'Films', 'Films', 'en', 'by-hand', '1', 0.9, 2, 2, '[["year","year","line"],["title","text","line"]]', '\x28b52ffd601701350900e6133b224089560738c5aaa9ae4da4fb1bc590f8453f174bd93793ff711a50612fe3300cf7062f0030003200eea97f18ae0d7ca937701b0bebc62c37cf33db0612b83a3bd8e0c26c1bcfbb7875b6f0a94bfde16eee1075f83477488ae7d3d5db69cf6385e54c6f6378245c9d711ac88c678475633a3aefc5e7c98fdb853abf085bbfb878bef9eacc36b2de06889b0364404942495f99169cf7d4651f74f053a183e1f32bf5dccde5dff2e36ba93fcd88ce513c1580833a2b9a99b66827114d884c929294b78de211a0c7b01b0232a0a42056aaae543d2032f94a4d124a5aa9017958f995ea5cecd49567d62940d06d1500069b690a33000b8381152c04821141b92be890a58008ab81960b0cb5ff536304b5cf89568800cf8e2ebe378ea810c886988f2f6c06');
INSERT INTO public.lc_versions VALUES (2, 1, '2024-01-01 00:00:00+00', '2024-01-02 00:00:00+00', NULL, '6bebec139f35e5ad95561f2171674d7e', 'ca96a2e617d5cd99703e2969f7eeced2', 'Ferries', 'Ferries', 'en', 'by-hand', '1', 0.9, 3, 2, '[["year","year","line"],["title","text","line"]]', '\x28b52ffd60a001450a008695402330a95607c3544a528e157020dbd007621c4d7e4520de10368dc6ff637d3c7a5050281833003400360013e2f6aeec715df7127ca947b23d1c88ddd336ba7ea1f6480257df279d74166a8febdfbc3ad4e4952df5b8ecde27ea32baf7495f06efe31a0c19d7335767e8622fc4f9c32d522408577f6024d7715d80d83d3c61f78cd78daf35d4b7a774dcb3713defd5176a016fb2b2a58f71fb111948906e098ba424c3b2345fca28c0be32a7b58cec95c9c8caeb97b22fbba7efb692afa51ed9311f645c030016150becd06802c1209887275ca48d646ac024795a41521282312814dc7b90b837920d0d929214cd52c69632b6349af85266589666293be8b2f44bd90b1b000d3b931568001606034318db4038a8430a0880e500c74200048382d256502c4b011156032d17186affa7c6086a9f13ad10019e1d5d806f1c5121900db13f5fd80c');
INSERT INTO public.lc_versions VALUES (1, 2, '2024-01-02 00:00:00+00', NULL, '72', '8d0fd76451a514eb19b116fb3487f8d8', 'bc531c12b4d4ace0478ffe1a19b4411c', 'Films', 'Films', 'en', 'by-hand', '1', 0.9, 3, 2, '[["year","year","line"],["title","text","line"]]', '\x28b52ffd60a801850a00e61542234069ac033b4e05b8f0a4ee1a823c12b8fab9002bbbbcaf119536ab1de0279aa228e606340037003700ef87a72732fcbad308be813776a8b2b43cf135dcd0f7fdb0a414676f585f5dfa61e97b389dfde1fa758d9d767cf00cec953e78865f05e0c0de4cece6395132dfafb347f9e8ecc6f22632742c209cbd9150ede8dbf0c4d7c449ce39d16f53c80e7bcfa9be3827e7fbd8670187b66feb209ce2bab66f582e5485cc500d19a843250965bded4a90f3eb169e55a1bfae2a74fdbead7bc707f7937be1adb1d3184d5032010d2e816c8240d0d98db7501072c4508e54121328853a142260219b2c652993216616a8d935be0375a8a5206d9d6bebdc01d9e46d5d9250565b27b0011b00149b490b2080e58063354cc0800983253485198085c1c00a1602c188a0dc1574c8524084d540cb0586daffa93182dae7442b4480674717df1b4754086443ccc7173603');
INSERT INTO public.lc_versions VALUES (3, 1, '2024-01-03 00:00:00+00', NULL, NULL, '1e6e801cfbe7f3e79a7eeab4af1e2b36', 'f651c6bca59973f79a1b47813cd20cd3', 'Fares', 'Travel > Fares', 'pt-BR', 'by-hand', '1', NULL, 1, 5, '[["place","text","line"],["date","date","line"],["price","money","line"],["note","text","line"],["number","integer","number"]]', '\x28b52ffd60be01750d00765c573270a74d073d00000500d1dd1340040054846e3f22da4bdbee418988497ffbcbfb2ab28b48d5846fd8f6ff7bed0736fbff4309490047004e00b29af8560090989399f771d503ddf3d5d44a37c0f75b062717dc98a1e926c80323c72de41b22428a0b4b4c1041c0ccfb663421fbb8c9f78b667edcf4b531530ba36707e64945cf0e01ea7b5276fa5e897b935b63a6a054bd28f1dfab20f34ae03ad18431338c1125970162073a28518998d989d05cc97f504fb813464963a61e1839b08a525694bfd47313e695d58c60ab882c168c9ae6847c3b1fe1abb57b3dbe1643c12838d06061ab6998a5e21296c6728888890bb03040e0608181076e671aa2f4559f9d30f22d37225510e2e4a4acaf115616462992d3bdd3396e0f0faaaaef55f0ea680eb766850202bc1e8ab5188cdb7535ce30dcae6eacc4632556d330ab6998766d9837ed76bb5e11bedaddae5e4dc3f8aeb804df7155372cf4bdd837498e121e002805ac0c6c54a69401b8228a3282a8c3029aa42b20a8d9bcaf4e4d0c26291658d981af861cc8111837a6994d07b4044507774a38002e3c156ba9dae8d440453e7073cb5583664332241f301a');
INSERT INTO public.lc_versions VALUES (4, 1, '2024-01-03 00:00:00+00', NULL, NULL, '1152549e4ec0b650b616488bf42d1b53', '7d3699ed88d3d0fa9e3de91cc2e2da45', 'Prizes', 'Prizes', 'en', 'by-hand', '1', 0.9, 2, 2, '[["film","text","line"],["prize","text","line"]]', '\x28b52ffd60fe007d0900a6d43f2a70b5690efc7ff64eff0ffbb7ff88bd179eeca0486b2da9c9261997f6790890438a8cf81f229fd9ff7f4b340033003300ca8f1ad262c257fd91abb138afb1d5cff501261064240860b2b87a3bd9e4d2ce6a5cefe6d59d25afbcea51bfe61e519751738f0490b95eb9fa832d8acdb09cbdf51c1e0b5767f0910d5d25ce6bec4d18e38cae1db9d5a8779cb2bd389beb5f5fbd9d359db7dc032cae87890829b67c4de1ab4a038c575e56948ebe72435a6c7c95af978e96d743ae35df558f1e341d64ae060108f5665eb3d6bc12665e65462494401178c479900e892da848d2ad45ea87f1d5c42af32ab392d002e5ab3ca02862f5abecdc7ccaab77dd8a7448011100604a081940bf3a0cf1f400db01388865088e34151ba8d0106a9f13ad10013e3b88b2fa2e64432c605f580a');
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
