-- expressions only
CREATE TEMPORARY VIEW w AS SELECT * FROM VALUES ('hello wORLD', 2), ('', 0), (NULL, NULL), ('Ünï.cödé 中文😀.x', -1), ('a.b..c', 3), ('Tymczak 12', 1) AS t(s, n)
----

CREATE TEMPORARY VIEW x AS SELECT * FROM VALUES (0.0D), (-0.5D), (1.0D), (2.5D), (1e300D), (-3e200D), (double('NaN')), (NULL) AS t(x)
----

CREATE TEMPORARY VIEW i AS SELECT * FROM VALUES (0, 0L), (-1, -1L), (5, 40000L), (2147483647, -9223372036854775808L), (NULL, NULL), (20, 32768L) AS t(i, l)
----

CREATE TEMPORARY VIEW ts AS SELECT * FROM VALUES (TIMESTAMP '2021-11-07 01:30:15.123456-07:00'), (TIMESTAMP '2021-11-07 01:30:00-08:00'), (TIMESTAMP '2020-02-29 23:59:59.999'), (TIMESTAMP '2021-03-14 03:10:00'), (TIMESTAMP '1969-07-31 00:00:00.5'), (TIMESTAMP '0044-03-15 12:00:00'), (NULL) AS t(t)
----

SELECT ascii(s), initcap(s), translate(s, 'lo中.', 'L😀'), mask(s), mask(s, NULL, '*', NULL, '_'), soundex(s), bit_length(s), quote(s), levenshtein(s, 'yellow'), levenshtein(s, 'a.c', 3) FROM w
----
0	(empty)	(empty)	(empty)	(empty)	(empty)	0	''	6	3
104	Hello World	heLL😀 wORLD	xxxxx xXXXX	*****_*ORLD	H464	88	'hello wORLD'	6	-1
220	Ünï.cödé 中文😀.x	Ünïcödé 文😀x	Xxx.xxxx 中文😀.x	Ü**_****_____*	Ünï.cödé 中文😀.x	200	'Ünï.cödé 中文😀.x'	14	-1
84	Tymczak 12	Tymczak 12	Xxxxxxx nn	T******_12	T522	80	'Tymczak 12'	9	-1
97	A.b..c	abc	x.x..x	*_*__*	A120	48	'a.b..c'	6	3
NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

SELECT substring_index(s, '.', n), substring_index(s, '..', -n), split_part(s, '.', nullif(n, 0)), split_part(s, '', -1), repeat(s, n), concat('[', space(n), ']'), overlay(s, '__', 2), overlay(s, '中', 3, n), btrim(s, 'hacx'), find_in_set(s, 'x,,a.b..c'), instr(s, '.', -1, 2) FROM w
----
(empty)	(empty)	NULL	(empty)	(empty)	[]	__	中	(empty)	2	0
NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
Tymczak 12	Tymczak 12	Tymczak 12	Tymczak 12	Tymczak 12	[ ]	T__czak 12	Ty中czak 12	Tymczak 12	0	0
a.b.	a.b..c	(empty)	a.b..c	a.b..ca.b..ca.b..c	[   ]	a__..c	a.中c	.b..	3	4
hello wORLD	hello wORLD	(empty)	hello wORLD	hello wORLDhello wORLD	[  ]	h__lo wORLD	he中o wORLD	ello wORLD	0	0
x	Ünï.cödé 中文😀.x	x	Ünï.cödé 中文😀.x	(empty)	[]	Ü__.cödé 中文😀.x	Ün中.cödé 中文😀.x	Ünï.cödé 中文😀.	0	4

SELECT chr(65), chr(233), chr(321), chr(-1), elt(2, 'a', 'b'), elt(NULL, 'a'), elt(1, NULL, 'b'), find_in_set('a,b', 'a,b'), find_in_set('', 'a,'), soundex('Ashcraft'), soundex('Pfister')
----
A	é	A	(empty)	b	NULL	NULL	0	2	A261	P236

SELECT elt(3, 'a', 'b')
----
ERROR

SELECT regexp_replace(s, '[aeiouö]', '<$0>'), regexp_replace(s, '', '-'), regexp_replace(s, '^.', '#', 2) FROM w WHERE s NOT LIKE '%😀%'
----
(empty)	-	(empty)
<a>.b..c	-a-.-b-.-.-c-	a#b..c
Tymcz<a>k 12	-T-y-m-c-z-a-k- -1-2-	T#mczak 12
h<e>ll<o> wORLD	-h-e-l-l-o- -w-O-R-L-D-	h#llo wORLD

SELECT regexp_extract(s, '(\\w+)\\.(\\S+)', 2), regexp_extract_all(s, '(l)|c', 1), regexp_count(s, '\\p{L}'), regexp_substr(s, 'c.'), regexp_instr(s, 'c'), s RLIKE concat('^.{', abs(n), '}l'), regexp_replace(s, 'ö|l', '中') FROM w
----
(empty)	[""]	10	cö	5	false	Ünï.c中dé 中文😀.x
(empty)	[""]	7	cz	4	false	Tymczak 12
(empty)	["l","l"]	10	NULL	0	true	he中中o wORLD
(empty)	[]	0	NULL	0	false	(empty)
NULL	NULL	NULL	NULL	NULL	NULL	NULL
b..c	[""]	3	NULL	6	false	a.b..c

SELECT regexp_replace('a', 'a', '$1')
----
ERROR

SELECT md5(s), sha1(s), sha2(s, 256), crc32(s), hash(s), xxhash64(s), xxhash64(repeat(s, 9), n), hash(n, s), hex(s), base64(s), string(unbase64(base64(s))), string(unhex(hex(s))) FROM w
----
0174c054960d508a9dd655698e7efc70	b3dfdc6873e865124602412fde9776136473686d	207d4e9e64e76b7a440cc65a1a5b41bc5044a8a7a266bd45bed022740199806a	1400652430	1579734097	-3807151729054291933	-4645365391205802918	282099684	C39C6EC3AF2E63C3B664C3A920E4B8ADE69687F09F98802E78	w5xuw68uY8O2ZMOpIOS4reaWh/CfmIAueA==	Ünï.cödé 中文😀.x	Ünï.cödé 中文😀.x
2297cba752b1f8373b171d2559f0a870	677f1a7f6567ff3031dd12bdcbe65aa6bdf82bcb	b630dae1861f93a54947218e7e118d0aeac269673b010e9104210e92957a4713	718194770	392305243	6865171391736906648	-3121261300438231156	-865849850	54796D637A616B203132	VHltY3phayAxMg==	Tymczak 12	Tymczak 12
NULL	NULL	NULL	NULL	42	42	42	42	NULL	NULL	NULL	NULL
bcb76a390f4cbaab2d78b4307000dd13	948677403ab832e81b30ddf7ce393db36b54148a	c21b39413ddd3897d93a95dc28ce8bbb0600badb6eeab2da6440b103167f28ac	1004534833	1095387065	7727758162303025226	-7844790334787188043	1588131312	68656C6C6F20774F524C44	aGVsbG8gd09STEQ=	hello wORLD	hello wORLD
cc0047b4e631ae806ac23f997c135a08	1d0f8341f637613f00b8ff3f6fcc837b8ce03d0c	117587251570ccfe86b2487c93193073a42bcabb0d967f4f081b1810fa04f0af	1893433749	-329790917	-8583539953943368017	4052889579713424657	1989336627	612E622E2E63	YS5iLi5j	a.b..c	a.b..c
d41d8cd98f00b204e9800998ecf8427e	da39a3ee5e6b4b0d3255bfef95601890afd80709	e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855	0	142593372	-7444071767201028348	5333022629466737987	-686831661	(empty)	(empty)	(empty)	(empty)

SELECT sha2('a', 224), sha2('a', 1), length(sha2('a', 512)), length(base64(repeat('x', 100))), unhex('xy'), hex(-1), hex(255), try_to_binary('a?', 'base64'), hex(encode('é', 'utf-16'))
----
abd37534c7d9a2efb9465de931cd7055ffdb8879563ae98078d6d6d5	NULL	128	138	NULL	FFFFFFFFFFFFFFFF	FF	NULL	FEFF00E9

SELECT hash(true, 1Y, 2S, 1.5F, -0.0D, 1.25, 12345678901234567890.5, DATE '2020-01-01', TIMESTAMP '2020-01-01 00:00:00', INTERVAL 1 YEAR, INTERVAL 1 DAY, NULL, array(1, NULL, 2), named_struct('a', 'x')), xxhash64(true, 1Y, 2S, 3L, 1.5F, -0.0D, 1.25, 12345678901234567890.5, 1::decimal(20,0), DATE '2020-01-01', INTERVAL 1 YEAR, array('a'), named_struct('a', 'x'))
----
1076731682	593545430927661681

SELECT float(sin(x)), float(atan2(x, -1)), asinh(x), acosh(x), atanh(x), cbrt(x), rint(x), log(x), log(2, x), log2(x), log1p(x), expm1(x), hypot(x, 2), degrees(x), nanvl(x, 7), width_bucket(x, 3, -1, 4) FROM x
----
-0.47942555	-2.6779451	-0.48121182505960347	NaN	-0.5493061443340548	-0.7937005259840998	-0.0	NULL	NULL	NULL	-0.6931471805599453	-0.3934693402873666	2.0615528128088303	-28.64788975654116	-0.5	4
-0.81788194	1.5707964	691.4686750787736	691.4686750787736	NaN	1.0E100	1.0E300	690.7755278982137	996.5784284662087	996.5784284662087	690.7755278982137	Infinity	1.0E300	5.729577951308233E301	1.0E300	0
0.0	3.1415927	0.0	NaN	0.0	0.0	0.0	NULL	NULL	NULL	0.0	0.0	2.0	0.0	0.0	4
0.5984721	1.9513026	1.6472311463710958	1.566799236972411	NaN	1.3572088082974534	2.0	0.9162907318741551	1.3219280948873624	1.3219280948873624	1.252762968495368	11.182493960703473	3.2015621187164243	143.2394487827058	2.5	1
0.84147096	2.3561945	0.881373587019543	0.0	Infinity	1.0	1.0	0.0	0.0	0.0	0.6931471805599453	1.718281828459045	2.23606797749979	57.29577951308232	1.0	3
0.8637019	-1.5707964	-462.3087780680372	NaN	NaN	-6.694329500821695E66	-3.0E200	NULL	NULL	NULL	NULL	-1.0	3.0E200	-1.7188733853924696E202	-3.0E200	5
NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
NaN	NaN	NaN	NaN	NaN	NaN	NaN	NaN	NaN	NaN	NaN	NaN	NaN	NaN	7.0	NULL

SELECT i & 6, i | l, i ^ 3, ~i, shiftleft(i, 33), i >> 1, i >>> 1, l >>> 60, bit_count(i), getbit(i, 2), bin(i), factorial(i), bitmap_bucket_number(l), bitmap_bit_position(l), try_add(i, 1), try_mod(l, i), try_divide(l, i), try_multiply(l, 2) FROM i
----
0	0	3	-1	0	0	0	0	0	0	0	1	0	0	1	NULL	NULL	0
4	32788	23	-21	40	10	10	0	2	1	10100	2432902008176640000	1	32767	21	8	1638.4	65536
4	40005	6	-6	10	2	2	0	2	1	101	120	2	7231	6	0	8000.0	80000
6	-1	-4	0	-2	-1	2147483647	15	64	1	1111111111111111111111111111111111111111111111111111111111111111	NULL	0	1	0	0	1.0	-2
6	-9223372034707292161	2147483644	-2147483648	-2	1073741823	1073741823	8	31	1	1111111111111111111111111111111	NULL	-281474976710656	0	NULL	-2	-4.294967298E9	NULL
NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

SELECT bit_count(-1Y), conv('-1', 10, 16), conv('ff', 16, -10), conv('ffffffffffffffff', 16, -10), conv('12z', 10, 2), conv('z', 10, 2), conv('', 10, 2), conv(' 7', 10, 37), conv('-0', 10, -10), conv('-255', 10, -16)
----
64	FFFFFFFFFFFFFFFF	255	-1	1100	0	NULL	NULL	-0	-FF

SELECT concat('[', concat_ws('|', to_char(v, '99.99'), to_char(v, '999'), to_char(v, 'S9,999.9'), to_char(v, '$9999.99MI'), to_char(v, '9999.99PR'), to_char(v, 'MI$9999.00'), to_char(v, '0,999.90'), to_char(v, '.99'), to_char(v, '9,999.')), ']') FROM VALUES (0.0), (0.5), (5.0), (-5.0), (1234.5), (-0.25), (100.0) AS t(v)
----
[ 0.00|   |     +.0|$   0.00 |   0.00  | $   0.00|0,  0.00|.00|    0 ]
[ 0.25|###|-# ###.#|$   0.25-|    <.25>|-$   0.25|0,  0.25|.25|# ### ]
[ 0.50|###|     +.5|$   0.50 |   0.50  | $   0.50|0,  0.50|.50|# ### ]
[ 5.00|  5|    +5.0|$   5.00 |   5.00  | $   5.00|0,  5.00|.##|    5 ]
[ 5.00|  5|    -5.0|$   5.00-|   <5.00>|-$   5.00|0,  5.00|.##|    5 ]
[##.##|###|+1,234.5|$1234.50 |1234.50  | $1234.50|1,234.50|.##|# ### ]
[##.##|100|  +100.0|$ 100.00 | 100.00  | $ 100.00|0,100.00|.##|  100 ]

SELECT try_to_number(s, '9,999.99'), try_to_number(s, '000'), try_to_number(s, 'S$999'), try_to_number(s, '999PR') FROM VALUES ('1,234.5'), ('1234'), ('012'), ('12'), ('-$5'), ('<7>'), (' 7 '), ('.5'), (''), ('1,23') AS t(s)
----
0.50	NULL	NULL	NULL
12.00	12	NULL	12
12.00	NULL	NULL	12
123.00	NULL	NULL	NULL
1234.50	NULL	NULL	NULL
7.00	NULL	NULL	7
NULL	NULL	-5	NULL
NULL	NULL	NULL	-7
NULL	NULL	NULL	NULL
NULL	NULL	NULL	NULL

SELECT format_number(1234567.891, 2), format_number(0.5D, 0), format_number(-1234L, 1), format_number(1.5, -1), format_number(12332.123456, '#,###.###'), format_string('%5d|%-4s|%.2f|%s|%b', 42, 'ab', 1.005D, NULL, true), to_char(X'ABCD', 'hex'), to_char(DATE '2020-01-02', 'd MMM y')
----
1,234,567.89	0	-1,234.0	NULL	12,332.123	   42|ab  |1.01|null|true	ABCD	2 Jan 2020

SELECT date_format(t, 'yyyy-MM-dd HH:mm:ss.SSS'), date_format(t, "yyyyMMdd'T'HHmmssSSSSSS"), date_format(t, 'E d MMMM yy G h:m a D Q XXX'), from_unixtime(unix_timestamp(t)), unix_millis(t), dayname(t), monthname(t) FROM ts
----
0044-03-15 12:00:00.000	00440315T120000000000	Tue 15 March 44 AD 12:0 PM 75 1 -07:52	0044-03-15 12:00:00	-60772219622000	Tue	Mar
1969-07-31 00:00:00.500	19690731T000000500000	Thu 31 July 69 AD 12:0 AM 212 3 -07:00	1969-07-31 00:00:01	-13280399500	Thu	Jul
2020-02-29 23:59:59.999	20200229T235959999000	Sat 29 February 20 AD 11:59 PM 60 1 -08:00	2020-02-29 23:59:59	1583049599999	Sat	Feb
2021-03-14 03:10:00.000	20210314T031000000000	Sun 14 March 21 AD 3:10 AM 73 1 -07:00	2021-03-14 03:10:00	1615716600000	Sun	Mar
2021-11-07 01:30:00.000	20211107T013000000000	Sun 7 November 21 AD 1:30 AM 311 4 -08:00	2021-11-07 01:30:00	1636277400000	Sun	Nov
2021-11-07 01:30:15.123	20211107T013015123456	Sun 7 November 21 AD 1:30 AM 311 4 -07:00	2021-11-07 01:30:15	1636273815123	Sun	Nov
NULL	NULL	NULL	NULL	NULL	NULL	NULL

SELECT unix_micros(date_trunc('hour', t)), date_trunc('DD', t), date_trunc('week', t), date_trunc('quarter', t), date_trunc('millisecond', t), date_trunc('minute', t), date_trunc('nope', t), trunc(t, 'mm'), next_day(t, 'su') FROM ts
----
-13280400000000	1969-07-31 00:00:00	1969-07-28 00:00:00	1969-07-01 00:00:00	1969-07-31 00:00:00.5	1969-07-31 00:00:00	NULL	1969-07-01	1969-08-03
-60772219622000000	0044-03-15 00:00:00	0044-03-14 00:00:00	0044-01-01 00:00:00	0044-03-15 12:00:00	0044-03-15 12:00:00	NULL	0044-03-01	0044-03-20
1583046000000000	2020-02-29 00:00:00	2020-02-24 00:00:00	2020-01-01 00:00:00	2020-02-29 23:59:59.999	2020-02-29 23:59:00	NULL	2020-02-01	2020-03-01
1615716000000000	2021-03-14 00:00:00	2021-03-08 00:00:00	2021-01-01 00:00:00	2021-03-14 03:10:00	2021-03-14 03:10:00	NULL	2021-03-01	2021-03-21
1636272000000000	2021-11-07 00:00:00	2021-11-01 00:00:00	2021-10-01 00:00:00	2021-11-07 01:30:15.123	2021-11-07 01:30:00	NULL	2021-11-01	2021-11-14
1636275600000000	2021-11-07 00:00:00	2021-11-01 00:00:00	2021-10-01 00:00:00	2021-11-07 01:30:00	2021-11-07 01:30:00	NULL	2021-11-01	2021-11-14
NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

SELECT months_between(t, '2020-01-31 10:00:00'), months_between(t, '2019-05-07', false), timestampdiff(MONTH, TIMESTAMP '2020-01-29 23:59:59.9999', t), timestampdiff(HOUR, t, TIMESTAMP '2021-11-08 00:00:00'), timestampadd(HOUR, 1, t), timestampadd(MONTH, -13, t), from_utc_timestamp(t, 'Asia/Tokyo'), to_utc_timestamp(t, 'Europe/Paris') FROM ts
----
-23710.51344086	-23701.725806451614	-23710	17335716	0044-03-15 13:00:00	0043-02-15 12:00:00	0044-03-15 21:18:59	0044-03-15 11:50:39
-606.0	-597.2258064516129	-605	458231	1969-07-31 01:00:00.5	1968-06-30 00:00:00.5	1969-07-31 09:00:00.5	1969-07-30 23:00:00.5
1.0	9.74193511051374	0	14808	2020-03-01 00:59:59.999	2019-01-29 23:59:59.999	2020-03-01 08:59:59.999	2020-02-29 22:59:59.999
13.44108423	22.22871863799283	13	5732	2021-03-14 04:10:00	2020-02-14 03:10:00	2021-03-14 12:10:00	2021-03-14 01:10:00
21.21438732	30.0	21	22	2021-11-07 01:30:15.123456	2020-10-07 01:30:15.123456	2021-11-07 09:30:15.123456	2021-11-07 00:30:15.123456
21.21572581	30.0	21	22	2021-11-07 02:30:00	2020-10-07 01:30:00	2021-11-07 10:30:00	2021-11-07 01:30:00
NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

SELECT try_to_timestamp(s, 'yyyy-MM-dd HH:mm:ss'), try_to_timestamp(s, 'y-M-d H:m:s'), try_to_date(s), try_to_timestamp(s, 'yyyy-DDD'), try_to_timestamp(s, 'dd MMM yy h a') FROM VALUES ('2021-03-14 02:30:00'), ('2021-02-29 00:00:00'), ('2021-1-2 3:4:5'), ('2020-366'), ('05 jan 70 3 PM'), ('2021-01-01 24:00:00'), ('') AS t(s)
----
2021-03-14 03:30:00	2021-03-14 03:30:00	2021-03-14	NULL	NULL
NULL	2021-01-02 03:04:05	2021-01-02	NULL	NULL
NULL	NULL	2021-01-01	NULL	NULL
NULL	NULL	NULL	2020-12-31 00:00:00	NULL
NULL	NULL	NULL	NULL	2070-01-05 15:00:00
NULL	NULL	NULL	NULL	NULL
NULL	NULL	NULL	NULL	NULL

SELECT to_date('x', 'yyyy')
----
ERROR

SELECT date_format(DATE '2020-01-01', 'YYYY')
----
ERROR

SELECT unix_timestamp('1969-12-31 15:59:59.5', 'yyyy-MM-dd HH:mm:ss.S'), to_unix_timestamp(DATE '2020-01-01'), to_timestamp_ntz('2020-01-01 10 +03:00', 'yyyy-MM-dd HH XXX'), make_timestamp(2020, 1, 1, 0, 0, 60, 'UTC'), try_make_timestamp(2021, 2, 29, 0, 0, 0), current_timezone(), timestamp_seconds(1.5)
----
0	1577865600	2020-01-01 10:00:00	2019-12-31 16:01:00	NULL	America/Los_Angeles	1969-12-31 16:00:01.5

SELECT p, get_json_object('{"a":{"b":[1,{"c":"x"},[2,3]],"n":null,"f":1.50},"l":[{"k":1,"m":[1,2]},{"k":"é"},{"z":0,"m":[3]}], "s p":true}', p) FROM VALUES ('$'), ('$.a.b'), ('$.a.b[1].c'), ('$.a.n'), ('$.a.f'), ('$.l[*].k'), ('$.l[*].z'), ('$.l[*].m[*]'), ('$.a.b[*][*]'), ('$.a.b[2][*]'), ("$['s p']"), ('$.*'), ('a'), ('$.a.b[9]'), ('$.l[*].q') AS t(p)
----
$	{"a":{"b":[1,{"c":"x"},[2,3]],"n":null,"f":1.5},"l":[{"k":1,"m":[1,2]},{"k":"é"},{"z":0,"m":[3]}],"s p":true}
$.*	NULL
$.a.b	[1,{"c":"x"},[2,3]]
$.a.b[*][*]	[1,{"c":"x"},2,3]
$.a.b[1].c	x
$.a.b[2][*]	[2,3]
$.a.b[9]	NULL
$.a.f	1.5
$.a.n	NULL
$.l[*].k	[1,"é"]
$.l[*].m[*]	[[1,2],[3]]
$.l[*].q	NULL
$.l[*].z	0
$['s p']	true
a	NULL

SELECT get_json_object('{"a":1', '$.a'), get_json_object("{'a':'b'}", '$.a'), get_json_object('[null]', '$[0]'), get_json_object('', '$'), json_array_length('[1,[2,3]]'), json_object_keys('{"a":{"b":1},"c":2}')
----
NULL	b	null	NULL	2	["a","c"]

SELECT p, parse_url('https://me@example.com:8080/a%20b?x=1&xy=&y=2#top', p) FROM VALUES ('HOST'), ('PATH'), ('QUERY'), ('REF'), ('PROTOCOL'), ('FILE'), ('AUTHORITY'), ('USERINFO'), ('host') AS t(p)
----
AUTHORITY	me@example.com:8080
FILE	/a%20b?x=1&xy=&y=2
HOST	example.com
PATH	/a%20b
PROTOCOL	https
QUERY	x=1&xy=&y=2
REF	top
USERINFO	me
host	NULL

SELECT parse_url('http://example.com/?xy=1&y=2', 'QUERY', 'y'), try_parse_url('not a url', 'HOST'), url_encode('a b&é'), url_decode('a+b%26'), try_url_decode('%'), nvl2(NULL, 1, 2), zeroifnull(NULL), nullifzero(0.0), assert_true(1 < 2)
----
2	NULL	a+b%26%C3%A9	a b&	NULL	2	0	NULL	NULL

SELECT raise_error('stop')
----
ERROR

SELECT asinh(x), acosh(x), atanh(1 / x) FROM (SELECT 1 + id * id * id / 7 AS x FROM range(1, 13))
----
0.9788708622980673	0.5283553629664818	1.3540251005511048
1.5057567907963514	1.3957671791637725	0.5058004558392399
2.284029860430722	2.2628281489517814	0.20886760034998936
3.0123381715900157	3.0074779291214253	0.09891287166495995
3.6307412670812713	3.6293351582448006	0.05308009791419532
4.154655047129485	4.154162376756954	0.031400450619515186
4.605270170991424	4.6050701709847575	0.020002667306849582
4.999186389570102	4.999095433566193	0.01348829384910104
5.348489763626418	5.348444535306397	0.009511156354550509
5.661980004288389	5.661955843720199	0.00695145258449571
5.9461751147652535	5.9461614294798935	0.005231736820413924
6.2060037933239975	6.205995654397505	0.004034604024223587
