BEGIN TRANSACTION;
CREATE TABLE blobs (
	thread TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (thread, "key")
);
INSERT INTO "blobs" VALUES('t','66e607bd6d480faf8a88','{"messages":[{"$BaseMessage":{"type":"human","data":{"content":"未使用ファイルを見つけて整理して","additional_kwargs":{},"response_metadata":{},"type":"human","name":null,"id":"lc_4f46cd2f-1318-4257-88c0-2f23ca0b54b9"}}}]}');
INSERT INTO "blobs" VALUES('t','7e2e0673e9ddaef7d062','{"$BaseMessage":{"type":"human","data":{"content":"未使用ファイルを見つけて整理して","additional_kwargs":{},"response_metadata":{},"type":"human","name":null,"id":"lc_4f46cd2f-1318-4257-88c0-2f23ca0b54b9"}}}');
INSERT INTO "blobs" VALUES('t','0e7242e7668e5eacd89c','{"$item":"7e2e0673e9ddaef7d062","previous":null,"length":1}');
INSERT INTO "blobs" VALUES('t','74234e98afe7498fb5da','null');
INSERT INTO "blobs" VALUES('t','8ad0efbcce07d7383878','{"$type":"Goal","text":"未使用ファイルを見つけて整理して","language":"en","wants":[],"forbidden":[],"first_entry":0,"first_event":0,"first_turn":0}');
INSERT INTO "blobs" VALUES('t','64d5e5e6a72b08e03453','{"$type":"LedgerEntry","id":1,"tool":"read_file","args":{"path":"資料/1.txt"},"ok":true,"result":"ファイル 1 の 0 行目\n","result_hash":"9e8542fc8c6f1bb30d1669e18f613a2beb6fbc70cc8c2a13c84911ddd5f04347","want":0,"item":null,"items":null,"reading":null,"effects":[],"at":"2026-12-25T11:26:45+00:00"}');
INSERT INTO "blobs" VALUES('t','f5122bbd55bd8741e70d','{"$item":"64d5e5e6a72b08e03453","previous":null,"length":1}');
INSERT INTO "blobs" VALUES('t','5c20b278e07f4c6e1c0d','{"$type":"Turn","node":"executor","prompt":[{"role":"user","content":"未使用ファイルを見つけて整理して"}],"reply":"{}","usage":{"$type":"Usage","calls":1,"prompt_tokens":100,"cached_tokens":0,"completion_tokens":0}}');
INSERT INTO "blobs" VALUES('t','e382016d97263783b07a','{"$item":"5c20b278e07f4c6e1c0d","previous":null,"length":1}');
INSERT INTO "blobs" VALUES('t','a30a043314fa89294fa2','0.25');
INSERT INTO "blobs" VALUES('t','7bef0894f5e283be9e35','{"$type":"Scope","in_scope":["話題1"],"relations":[{"$tuple":["A","B"]}],"out_of_scope":[],"excluded_paths":[],"reason":""}');
INSERT INTO "blobs" VALUES('t','4f53cda18c2baa0c0354','[]');
INSERT INTO "blobs" VALUES('t','3aafd0e802a6a055f1e2','"ファイル 2 の 0 行目\nファイル 2 の 1 行目\nファイル 2 の 2 行目\nファイル 2 の 3 行目\nファイル 2 の 4 行目\nファイル 2 の 5 行目\nファイル 2 の 6 行目\nファイル 2 の 7 行目\nファイル 2 の 8 行目\nファイル 2 の 9 行目\nファイル 2 の 10 行目\nファイル 2 の 11 行目\nファイル 2 の 12 行目\nファイル 2 の 13 行目\nファイル 2 の 14 行目\nファイル 2 の 15 行目\nファイル 2 の 16 行目\n"');
INSERT INTO "blobs" VALUES('t','196ea0893552b91f60f6','"ファイル 2 の 17 行目\nファイル 2 の 18 行目\nファイル 2 の 19 行目\nファイル 2 の 20 行目\nファイル 2 の 21 行目\nファイル 2 の 22 行目\nファイル 2 の 23 行目\nファイル 2 の 24 行目\nファイル 2 の 25 行目\nファイル 2 の 26 行目\nファイル 2 の 27 行目\nファイル 2 の 28 行目\nファイル 2 の 29 行目\nファイル 2 の 30 行目\nファイル 2 の 31 行目\n"');
INSERT INTO "blobs" VALUES('t','b873c71a7af2e795ea5f','"ファイル 2 の 32 行目\nファイル 2 の 33 行目\nファイル 2 の 34 行目\nファイル 2 の 35 行目\nファイル 2 の 36 行目\nファイル 2 の 37 行目\nファイル 2 の 38 行目\nファイル 2 の 39 行目\nファイル 2 の 40 行目\n"');
INSERT INTO "blobs" VALUES('t','b33998197299fb35fc1c','{"$type":"LedgerEntry","id":2,"tool":"read_file","args":{"path":"資料/2.txt"},"ok":true,"result":{"$parts":["3aafd0e802a6a055f1e2","196ea0893552b91f60f6","b873c71a7af2e795ea5f"]},"result_hash":"b0ba457e57072c4c9badc048ea05d60eb650fb026bd7d11bf92e9504e89faf55","want":0,"item":null,"items":null,"reading":null,"effects":[],"at":"2026-12-25T11:26:45+00:00"}');
INSERT INTO "blobs" VALUES('t','d8ac6426ba5f4d4e9825','{"$item":"b33998197299fb35fc1c","previous":null,"length":1}');
INSERT INTO "blobs" VALUES('t','783f233cd8a92c3dff5b','{"$type":"Turn","node":"executor","prompt":[{"role":"user","content":"未使用ファイルを見つけて整理して"}],"reply":"{}","usage":{"$type":"Usage","calls":1,"prompt_tokens":200,"cached_tokens":0,"completion_tokens":0}}');
INSERT INTO "blobs" VALUES('t','bcfa0a04de2b999e1e97','{"$item":"783f233cd8a92c3dff5b","previous":null,"length":1}');
INSERT INTO "blobs" VALUES('t','81beec4a8a1828bf9a43','{"$item":"b33998197299fb35fc1c","previous":"f5122bbd55bd8741e70d","length":2}');
INSERT INTO "blobs" VALUES('t','816090d5eed5ce0ff713','{"$item":"783f233cd8a92c3dff5b","previous":"e382016d97263783b07a","length":2}');
INSERT INTO "blobs" VALUES('t','d2cbad71ff333de67d07','0.5');
INSERT INTO "blobs" VALUES('t','fb485621ec93eecf3211','{"$type":"Scope","in_scope":["話題2"],"relations":[{"$tuple":["A","B"]}],"out_of_scope":[],"excluded_paths":[],"reason":""}');
INSERT INTO "blobs" VALUES('t','17a49877c8b6a658a554','{"$type":"Event","guard":"reset","detail":"窓が一杯"}');
INSERT INTO "blobs" VALUES('t','cc06df0c42e05aefe902','{"$item":"17a49877c8b6a658a554","previous":null,"length":1}');
INSERT INTO "blobs" VALUES('t','0a40fd6525ec711e20a0','{"$tuple":[{"$Interrupt":{"value":{"question":"よいですか"},"id":"d0d1c526f3ff0fb938bc6b8d18d79691","response_schema":null}}]}');
CREATE TABLE checkpoints (
	thread TEXT NOT NULL, 
	namespace TEXT NOT NULL, 
	id TEXT NOT NULL, 
	parent TEXT, 
	next TEXT, 
	channels TEXT NOT NULL, 
	header TEXT NOT NULL, 
	metadata TEXT NOT NULL, 
	PRIMARY KEY (thread, namespace, id)
);
INSERT INTO "checkpoints" VALUES('t','','1f200561-1358-6920-bfff-fd9d40d96763',NULL,'__start__','{"__start__":[1,"66e607bd6d480faf8a88"]}','{"v":4,"ts":"2026-12-25T11:26:45.781509+00:00","versions_seen":{"__input__":{}},"updated_channels":["__start__"]}','{"source":"input","step":-1,"parents":{}}');
INSERT INTO "checkpoints" VALUES('t','','1f200561-1369-63c4-8000-9fc9461dcc6b','1f200561-1358-6920-bfff-fd9d40d96763','scoper','{"__start__":[2],"messages":[2,"0e7242e7668e5eacd89c"],"branch:to:scoper":[2,"74234e98afe7498fb5da"]}','{"v":4,"ts":"2026-12-25T11:26:45.788331+00:00","versions_seen":{"__input__":{},"__start__":{"__start__":1}},"updated_channels":["branch:to:scoper","messages"]}','{"source":"loop","step":0,"parents":{}}');
INSERT INTO "checkpoints" VALUES('t','','1f200561-13b2-699b-8001-6f8625423e42','1f200561-1369-63c4-8000-9fc9461dcc6b','executor','{"__start__":[2],"messages":[2,"0e7242e7668e5eacd89c"],"branch:to:scoper":[3],"goal":[3,"8ad0efbcce07d7383878"],"report":[3,"74234e98afe7498fb5da"],"branch:to:executor":[3,"74234e98afe7498fb5da"]}','{"v":4,"ts":"2026-12-25T11:26:45.818378+00:00","versions_seen":{"__input__":{},"__start__":{"__start__":1},"scoper":{"branch:to:scoper":2}},"updated_channels":["branch:to:executor","goal","report"]}','{"source":"loop","step":1,"parents":{}}');
INSERT INTO "checkpoints" VALUES('t','','1f200561-13c6-68eb-8002-4daa06a6f534','1f200561-13b2-699b-8001-6f8625423e42','verifier','{"__start__":[2],"messages":[2,"0e7242e7668e5eacd89c"],"branch:to:scoper":[3],"goal":[3,"8ad0efbcce07d7383878"],"report":[3,"74234e98afe7498fb5da"],"branch:to:executor":[4],"ledger":[4,"f5122bbd55bd8741e70d"],"turns":[4,"e382016d97263783b07a"],"branch:to:verifier":[4,"74234e98afe7498fb5da"]}','{"v":4,"ts":"2026-12-25T11:26:45.826535+00:00","versions_seen":{"__input__":{},"__start__":{"__start__":1},"scoper":{"branch:to:scoper":2},"executor":{"branch:to:executor":3}},"updated_channels":["branch:to:verifier","ledger","turns"]}','{"source":"loop","step":2,"parents":{}}');
INSERT INTO "checkpoints" VALUES('t','','1f200561-13e9-6943-8003-97ee5a803e6a','1f200561-13c6-68eb-8002-4daa06a6f534','executor','{"__start__":[2],"messages":[2,"0e7242e7668e5eacd89c"],"branch:to:scoper":[3],"goal":[3,"8ad0efbcce07d7383878"],"report":[3,"74234e98afe7498fb5da"],"branch:to:executor":[5,"74234e98afe7498fb5da"],"ledger":[4,"f5122bbd55bd8741e70d"],"turns":[4,"e382016d97263783b07a"],"branch:to:verifier":[5],"pressure":[5,"a30a043314fa89294fa2"],"scope":[5,"7bef0894f5e283be9e35"],"events":[5,"4f53cda18c2baa0c0354"]}','{"v":4,"ts":"2026-12-25T11:26:45.840897+00:00","versions_seen":{"__input__":{},"__start__":{"__start__":1},"scoper":{"branch:to:scoper":2},"executor":{"branch:to:executor":3},"verifier":{"branch:to:verifier":4}},"updated_channels":["branch:to:executor","events","pressure","scope"]}','{"source":"loop","step":3,"parents":{}}');
INSERT INTO "checkpoints" VALUES('t','','1f200561-1400-65f5-8004-fcdcd188e6e5','1f200561-13e9-6943-8003-97ee5a803e6a','verifier','{"__start__":[2],"messages":[2,"0e7242e7668e5eacd89c"],"branch:to:scoper":[3],"goal":[3,"8ad0efbcce07d7383878"],"report":[3,"74234e98afe7498fb5da"],"branch:to:executor":[6],"ledger":[6,"81beec4a8a1828bf9a43"],"turns":[6,"816090d5eed5ce0ff713"],"branch:to:verifier":[6,"74234e98afe7498fb5da"],"pressure":[5,"a30a043314fa89294fa2"],"scope":[5,"7bef0894f5e283be9e35"],"events":[5,"4f53cda18c2baa0c0354"]}','{"v":4,"ts":"2026-12-25T11:26:45.850249+00:00","versions_seen":{"__input__":{},"__start__":{"__start__":1},"scoper":{"branch:to:scoper":2},"executor":{"branch:to:executor":5},"verifier":{"branch:to:verifier":4}},"updated_channels":["branch:to:verifier","ledger","turns"]}','{"source":"loop","step":4,"parents":{}}');
INSERT INTO "checkpoints" VALUES('t','','1f200561-141d-6d9b-8005-46c0a225522e','1f200561-1400-65f5-8004-fcdcd188e6e5','executor','{"__start__":[2],"messages":[2,"0e7242e7668e5eacd89c"],"branch:to:scoper":[3],"goal":[3,"8ad0efbcce07d7383878"],"report":[3,"74234e98afe7498fb5da"],"branch:to:executor":[7,"74234e98afe7498fb5da"],"ledger":[6,"81beec4a8a1828bf9a43"],"turns":[6,"816090d5eed5ce0ff713"],"branch:to:verifier":[7],"pressure":[7,"d2cbad71ff333de67d07"],"scope":[7,"fb485621ec93eecf3211"],"events":[7,"cc06df0c42e05aefe902"]}','{"v":4,"ts":"2026-12-25T11:26:45.862310+00:00","versions_seen":{"__input__":{},"__start__":{"__start__":1},"scoper":{"branch:to:scoper":2},"executor":{"branch:to:executor":5},"verifier":{"branch:to:verifier":6}},"updated_channels":["branch:to:executor","events","pressure","scope"]}','{"source":"loop","step":5,"parents":{}}');
CREATE TABLE onscope_format (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "onscope_format" VALUES('1');
CREATE TABLE writes (
	thread TEXT NOT NULL, 
	namespace TEXT NOT NULL, 
	checkpoint TEXT NOT NULL, 
	task TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	task_path TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	PRIMARY KEY (thread, namespace, checkpoint, task, position)
)
 WITHOUT ROWID

;
INSERT INTO "writes" VALUES('t','','1f200561-1358-6920-bfff-fd9d40d96763','d7d2058d-9882-361b-f663-4b5612706cf3',0,'~__pregel_pull, __start__','messages','0e7242e7668e5eacd89c');
INSERT INTO "writes" VALUES('t','','1f200561-1358-6920-bfff-fd9d40d96763','d7d2058d-9882-361b-f663-4b5612706cf3',1,'~__pregel_pull, __start__','branch:to:scoper','74234e98afe7498fb5da');
INSERT INTO "writes" VALUES('t','','1f200561-1369-63c4-8000-9fc9461dcc6b','249b3bfe-7831-1adf-085f-82a802844b33',0,'~__pregel_pull, scoper','goal','8ad0efbcce07d7383878');
INSERT INTO "writes" VALUES('t','','1f200561-1369-63c4-8000-9fc9461dcc6b','249b3bfe-7831-1adf-085f-82a802844b33',1,'~__pregel_pull, scoper','report','74234e98afe7498fb5da');
INSERT INTO "writes" VALUES('t','','1f200561-1369-63c4-8000-9fc9461dcc6b','249b3bfe-7831-1adf-085f-82a802844b33',2,'~__pregel_pull, scoper','branch:to:executor','74234e98afe7498fb5da');
INSERT INTO "writes" VALUES('t','','1f200561-13b2-699b-8001-6f8625423e42','24931259-40b5-800f-fe20-826b4f37afa7',0,'~__pregel_pull, executor','ledger','f5122bbd55bd8741e70d');
INSERT INTO "writes" VALUES('t','','1f200561-13b2-699b-8001-6f8625423e42','24931259-40b5-800f-fe20-826b4f37afa7',1,'~__pregel_pull, executor','turns','e382016d97263783b07a');
INSERT INTO "writes" VALUES('t','','1f200561-13b2-699b-8001-6f8625423e42','24931259-40b5-800f-fe20-826b4f37afa7',2,'~__pregel_pull, executor','branch:to:verifier','74234e98afe7498fb5da');
INSERT INTO "writes" VALUES('t','','1f200561-13c6-68eb-8002-4daa06a6f534','b2de9dbb-843d-fca6-d9c7-a1cf1dba9b69',0,'~__pregel_pull, verifier','pressure','a30a043314fa89294fa2');
INSERT INTO "writes" VALUES('t','','1f200561-13c6-68eb-8002-4daa06a6f534','b2de9dbb-843d-fca6-d9c7-a1cf1dba9b69',1,'~__pregel_pull, verifier','scope','7bef0894f5e283be9e35');
INSERT INTO "writes" VALUES('t','','1f200561-13c6-68eb-8002-4daa06a6f534','b2de9dbb-843d-fca6-d9c7-a1cf1dba9b69',2,'~__pregel_pull, verifier','events','4f53cda18c2baa0c0354');
INSERT INTO "writes" VALUES('t','','1f200561-13c6-68eb-8002-4daa06a6f534','b2de9dbb-843d-fca6-d9c7-a1cf1dba9b69',3,'~__pregel_pull, verifier','branch:to:executor','74234e98afe7498fb5da');
INSERT INTO "writes" VALUES('t','','1f200561-13e9-6943-8003-97ee5a803e6a','d15fa8eb-cd2b-b381-d5b2-6310b5117e4d',0,'~__pregel_pull, executor','ledger','d8ac6426ba5f4d4e9825');
INSERT INTO "writes" VALUES('t','','1f200561-13e9-6943-8003-97ee5a803e6a','d15fa8eb-cd2b-b381-d5b2-6310b5117e4d',1,'~__pregel_pull, executor','turns','bcfa0a04de2b999e1e97');
INSERT INTO "writes" VALUES('t','','1f200561-13e9-6943-8003-97ee5a803e6a','d15fa8eb-cd2b-b381-d5b2-6310b5117e4d',2,'~__pregel_pull, executor','branch:to:verifier','74234e98afe7498fb5da');
INSERT INTO "writes" VALUES('t','','1f200561-1400-65f5-8004-fcdcd188e6e5','d42ccd93-6947-e203-0642-e0360124f804',0,'~__pregel_pull, verifier','pressure','d2cbad71ff333de67d07');
INSERT INTO "writes" VALUES('t','','1f200561-1400-65f5-8004-fcdcd188e6e5','d42ccd93-6947-e203-0642-e0360124f804',1,'~__pregel_pull, verifier','scope','fb485621ec93eecf3211');
INSERT INTO "writes" VALUES('t','','1f200561-1400-65f5-8004-fcdcd188e6e5','d42ccd93-6947-e203-0642-e0360124f804',2,'~__pregel_pull, verifier','events','cc06df0c42e05aefe902');
INSERT INTO "writes" VALUES('t','','1f200561-1400-65f5-8004-fcdcd188e6e5','d42ccd93-6947-e203-0642-e0360124f804',3,'~__pregel_pull, verifier','branch:to:executor','74234e98afe7498fb5da');
INSERT INTO "writes" VALUES('t','','1f200561-141d-6d9b-8005-46c0a225522e','2d3b7958-adbc-c158-6147-32fd543775bb',-3,'~__pregel_pull, executor','__interrupt__','0a40fd6525ec711e20a0');
CREATE VIEW threads AS SELECT c.thread, coalesce(coalesce((SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(goal.value, '$."text"."$str"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = goal.thread AND part.key = listed.value), json_extract(goal.value, '$."text"."$str"'), (SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(goal.value, '$."text"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = goal.thread AND part.key = listed.value), json_extract(goal.value, '$."text"')), '') AS goal,
            CASE WHEN EXISTS (SELECT 1 FROM writes w WHERE w.thread = c.thread AND w.namespace = ''
            AND w.checkpoint = c.id AND w.channel = '__interrupt__') THEN 'waiting'
                 WHEN EXISTS (SELECT 1 FROM writes w WHERE w.thread = c.thread AND w.namespace = ''
            AND w.checkpoint = c.id AND w.channel = '__error__') THEN 'error'
                 WHEN c.next IS NOT NULL THEN 'unfinished'
                 ELSE coalesce(json_extract(report.value, '$."status"'), 'unfinished') END AS status,
            coalesce((SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(report.value, '$."answer"."$str"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = report.thread AND part.key = listed.value), json_extract(report.value, '$."answer"."$str"'), (SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(report.value, '$."answer"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = report.thread AND part.key = listed.value), json_extract(report.value, '$."answer"')) AS answer, json_extract(c.header, '$."ts"') AS updated
            FROM (SELECT thread, max(id) AS id FROM checkpoints WHERE namespace = '' GROUP BY thread) m
    JOIN checkpoints c ON c.thread = m.thread AND c.namespace = '' AND c.id = m.id LEFT JOIN blobs goal ON goal.thread = c.thread AND goal.key = json_extract(c.channels, '$."goal"[1]')
LEFT JOIN blobs report ON report.thread = c.thread AND report.key = json_extract(c.channels, '$."report"[1]');
CREATE VIEW steps AS SELECT c.thread, json_extract(c.metadata, '$."step"') AS step, c.next,
            coalesce(json_extract(ledger.value, '$."length"'), 0) AS entries, coalesce(json_extract(events.value, '$."length"'), 0) AS events,
            json_extract(pressure.value, '$') AS pressure, scope.value AS scope,
            plan.value AS plan, json_extract(c.header, '$."ts"') AS at, c.id AS checkpoint, c.parent
            FROM checkpoints c LEFT JOIN blobs ledger ON ledger.thread = c.thread AND ledger.key = json_extract(c.channels, '$."ledger"[1]')
LEFT JOIN blobs events ON events.thread = c.thread AND events.key = json_extract(c.channels, '$."events"[1]')
LEFT JOIN blobs pressure ON pressure.thread = c.thread AND pressure.key = json_extract(c.channels, '$."pressure"[1]')
LEFT JOIN blobs scope ON scope.thread = c.thread AND scope.key = json_extract(c.channels, '$."scope"[1]')
LEFT JOIN blobs plan ON plan.thread = c.thread AND plan.key = json_extract(c.channels, '$."plan"[1]')
            WHERE c.namespace = '';
CREATE VIEW ledger AS WITH RECURSIVE link(thread, value) AS (
                SELECT b.thread, b.value FROM (SELECT thread, max(id) AS id FROM checkpoints WHERE namespace = '' GROUP BY thread) m
    JOIN checkpoints c ON c.thread = m.thread AND c.namespace = '' AND c.id = m.id
                JOIN blobs b ON b.thread = c.thread AND b.key = json_extract(c.channels, '$."ledger"[1]')
              UNION ALL
                SELECT b.thread, b.value FROM link
                JOIN blobs b ON b.thread = link.thread AND b.key = json_extract(link.value, '$."previous"'))
            SELECT link.thread, coalesce(json_extract(link.value, '$."length"'), 0) AS number, json_extract(item.value, '$."tool"') AS tool, json_extract(item.value, '$."args"') AS args,
            json_extract(item.value, '$."ok"') AS ok, coalesce((SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(item.value, '$."result"."$str"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = item.thread AND part.key = listed.value), json_extract(item.value, '$."result"."$str"'), (SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(item.value, '$."result"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = item.thread AND part.key = listed.value), json_extract(item.value, '$."result"')) AS result,
            json_extract(item.value, '$."effects"') AS effects, json_extract(item.value, '$."at"') AS at, item.value AS json FROM link
            JOIN blobs item ON item.thread = link.thread
                AND item.key = json_extract(link.value, '$."$item"');
CREATE VIEW events AS WITH RECURSIVE link(thread, value) AS (
                SELECT b.thread, b.value FROM (SELECT thread, max(id) AS id FROM checkpoints WHERE namespace = '' GROUP BY thread) m
    JOIN checkpoints c ON c.thread = m.thread AND c.namespace = '' AND c.id = m.id
                JOIN blobs b ON b.thread = c.thread AND b.key = json_extract(c.channels, '$."events"[1]')
              UNION ALL
                SELECT b.thread, b.value FROM link
                JOIN blobs b ON b.thread = link.thread AND b.key = json_extract(link.value, '$."previous"'))
            SELECT link.thread, coalesce(json_extract(link.value, '$."length"'), 0) AS number, json_extract(item.value, '$."guard"') AS guard, coalesce((SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(item.value, '$."detail"."$str"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = item.thread AND part.key = listed.value), json_extract(item.value, '$."detail"."$str"'), (SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(item.value, '$."detail"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = item.thread AND part.key = listed.value), json_extract(item.value, '$."detail"')) AS detail, item.value AS json FROM link
            JOIN blobs item ON item.thread = link.thread
                AND item.key = json_extract(link.value, '$."$item"');
CREATE VIEW turns AS WITH RECURSIVE link(thread, value) AS (
                SELECT b.thread, b.value FROM (SELECT thread, max(id) AS id FROM checkpoints WHERE namespace = '' GROUP BY thread) m
    JOIN checkpoints c ON c.thread = m.thread AND c.namespace = '' AND c.id = m.id
                JOIN blobs b ON b.thread = c.thread AND b.key = json_extract(c.channels, '$."turns"[1]')
              UNION ALL
                SELECT b.thread, b.value FROM link
                JOIN blobs b ON b.thread = link.thread AND b.key = json_extract(link.value, '$."previous"'))
            SELECT link.thread, coalesce(json_extract(link.value, '$."length"'), 0) AS number, json_extract(item.value, '$."node"') AS node, coalesce((SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(item.value, '$."reply"."$str"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = item.thread AND part.key = listed.value), json_extract(item.value, '$."reply"."$str"'), (SELECT group_concat(json_extract(part.value, '$'), '')
            FROM json_each(json_extract(item.value, '$."reply"."$parts"')) AS listed
            CROSS JOIN blobs part ON part.thread = item.thread AND part.key = listed.value), json_extract(item.value, '$."reply"')) AS reply,
            json_extract(item.value, '$."usage"."prompt_tokens"') AS prompt_tokens, item.value AS json FROM link
            JOIN blobs item ON item.thread = link.thread
                AND item.key = json_extract(link.value, '$."$item"');
COMMIT;
