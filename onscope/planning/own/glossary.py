"""Everyday Japanese in English. Loanwords are mostly left out: they are matched by their sound."""

ENTRIES = """
取り消,取消,キャンセル,解約,中止,取りやめ,取り下げ,退会,やめ:cancel 削除,消し,消去,捨て:delete
外し,除外,取り除,解除:remove 追加,加え,足し,入れ,付け,つけ,計上:add 作成,作っ,起票,立て:create
登録:register 記録:record 新規,新し:new
予約し,予約をし,予約をお願,押さえ,確保,を取っ,をとっ:reserve 予約:booking 取り置き,取置,保留:hold
延長,延ば,伸ば,延泊:extend 更新:renew+update 延期:postpone 変更,変え,切り替,修正:change
設定,にして:set 移動,移し:move 振込,振り込,送金,振替,転送:transfer 送信,送っ,送り,送付,再送:send
届け,持って:deliver 発送,出荷:ship 通知,連絡,知らせ,伝え:notify 支払い済,支払済,払い済:paid
支払,払っ,払い,精算,決済,納付:pay 返金,払い戻:refund 返品,返却,返し:return 購入,買っ,買い:buy
注文,発注:order 売却,販売,売っ:sell 完了,済み,終わ:complete 解決:resolve 閉じ,閉め:close
開け,開い:open 開始,起動,始め:start 再開:resume 再生,流し:play 実行:run 停止,止め,終了:stop
一時停止,休止,休会:pause 再起動:restart 有効:enable 無効:disable 凍結:freeze 点け,点灯,オン:turn+on
電気を消,照明を消,明かりを消,ライトを消:light+turn+off 消灯,オフ,切っ:turn+off
施錠,鍵をかけ,鍵を掛け:lock 解錠,鍵を開け,ロック解除:unlock 承認,許可:approve 却下,拒否,断っ:reject
確定:confirm 申請,依頼,手配:request 提出:submit 割り当て,割当,任せ,担当にし:assign 付与:award
申し込,申込,参加,入会,履修:enroll 招待:invite 増や,上げ:increase 減ら,下げ:decrease
貸出,貸し出,貸し:loan 借り:borrowed 報告,届け出:report 清掃,掃除:clean 修理,直し:repair
点検,整備:maintenance 保存:save 複製:copy 印刷:print 発行:issue 免除:waive 紛失,なくし,失くし:lost
共有:share 公開:publish 適用:apply 交換:exchange 補充:restock 入金,預け:deposit
出金,引き出:withdraw チャージ:topup 返信:reply 予定:schedule 受け取,受取:pickup 水やり:water
給餌,餌:feed 充電:charge 初期化,再設定:reset 検索,探し:search 一覧:list 計算:calculate
換算,変換:convert 翻訳:translate 追跡:track 割引,値引:discount 評価:rating 昇格:promote
戻し,戻す,復元,復旧:restore 版:version 編集:edit 閲覧:view ゴミ箱,ごみ箱:trash 以外:excepted
残高,残額:balance 未払,未納:unpaid 残り,残っ,残数:remaining 料金,代金:charge 手数料,会費:fee
価格,値段:price 費用,経費:expense+cost 金額:amount 合計,総額:total 運賃:fare 送料:shipping+cost
罰金,延滞料,延滞金:fine 延滞,期限切れ:overdue 請求書:invoice 請求:bill 領収書:receipt 見積:quote
給与,給料:salary 予算:budget 税:tax 保証金,預り金,前金:deposit 口座:account 普通預金:checking
貯蓄,貯金:savings 取引:transaction 明細:statement 利息,金利:interest 為替:exchange+rate
通貨:currency 上限,限度:limit 売上:sales 獲得:earned 保険:insurance 保証:warranty 契約:contract
定期,購読:subscription 在庫:stock 数量,個数:quantity 商品,製品:product 品目,品物:item 部品:part
倉庫:warehouse 棚:shelf 仕入先,業者:supplier 荷物,小包:parcel 配送,配達,納品:delivery
配送先,届け先,住所:address 店:store 状態,状況:status 進捗:progress 詳細:details 情報:info
履歴:history 番号:number 名前,氏名:name 場所,位置:location どこ:where 電話:phone 内線:extension
メール:email 件名:subject 本文:body 理由:reason 営業時間,開館時間,開館,営業:opening+hours
期限,締切,締め切り,期日:due 有効期限:expiry 日付,日程:date 到着,届く,届き:arrival 出発:departure
遅延,遅れ:delay 時刻:time 期間:duration 空き,空い:free 空室:free+room 空席:free+seat
顧客,お客,客:customer 宿泊者:guest 会員:member 利用者:user 患者:patient 社員,従業員,職員:employee
担当:assignee 上司:manager 部署,部門:department 学生,生徒:student 先生,講師,教師:teacher
医師,医者:doctor 運転手:driver 連絡先:contact 著者,作者:author 所有者,持ち主,飼い主:owner
入居者:tenant 部屋,客室,号室,室:room 会議室:meeting+room 学習,自習,勉強:study
会議,打ち合わせ:meeting 診察,面談:appointment 座席:seat 席:table+seat 机:desk 駐車:parking
建物:building 階:floor 受付:reception 家賃:rent 課題,問題,不具合,故障:issue 作業,用事:task
優先:priority 緊急,至急:urgent 高:high 低:low 案件:project 休暇,有給,有休,休み:leave 勤務:shift
残業:overtime 出席:attendance 欠席:absence 成績:grade 点数:score 授業,講座,講義,教室:class
試験:exam 宿題:homework 図書館:library 本,書籍,図書:book 題名,書名:title 薬:medication
処方:prescription 検査:test 結果:result 予防接種:vaccination 体重,重さ,重量:weight 天気:weather
予報:forecast 気温,温度,室温:temperature 湿度:humidity 暖房:heating 冷房,エアコン:air+conditioner
照明,電気,明かり:light 明るさ:brightness 音量:volume 玄関:front+door 扉:door 窓:window 鍵:key
電池:battery 居間,リビング:living+room 寝室:bedroom 台所:kitchen 浴室,風呂:bathroom 廊下:hallway
庭:garden 車庫:garage 機器,端末,装置:device 電源:power 電力:energy 使用量:usage 容量:space
権限:permission 目覚まし:alarm 曲:song 音楽:music 映画:movie 写真:photo 動画:video 記事:article
文書,書類,資料:document 下書き:draft 便,航空便:flight 列車,電車:train 駅:station 空港:airport
搭乗:boarding 手荷物:baggage 切符,券:ticket 車,車両:vehicle 自転車:bike 燃料:fuel 走行距離:mileage
距離:distance 経路:route 旅行,出張:trip 朝食:breakfast 昼食:lunch 夕食:dinner 食事:meal 料理:dish
献立:menu 材料:ingredient 洗濯:laundry 牛乳:milk 卵:eggs 水:water 米:rice 買い物:shopping
植物:plant 犬:dog 猫:cat 色:color 種類:type 東京:Tokyo 大阪:Osaka 京都:Kyoto 札幌:Sapporo
名古屋:Nagoya 福岡:Fukuoka 横浜:Yokohama 本番:production 今日,本日:today 明日:tomorrow
昨日:yesterday 今夜,今晩:tonight 来週:next+week 今週:this+week 今月:this+month 月曜日,月曜:Monday
火曜日,火曜:Tuesday 水曜日,水曜:Wednesday 木曜日,木曜:Thursday 金曜日,金曜:Friday
土曜日,土曜:Saturday 日曜日,日曜:Sunday 現在:current 次:next 最新,最近,直近:latest 最初:first
最後:last 一番安,最も安,いちばん安,最安:cheapest 一番高,最も高,一番多,最も多:highest
一番少,最も少:lowest 一番古,最も古:oldest 一番新し,最も新し:newest 一番早,最も早,最短:earliest
一番大き,最も大き,いちばん大き:largest 一番小さ,最も小さ,いちばん小さ:smallest すべて,全て,全部:all
全額:in+full 半分,半額:half 差額,不足分:difference になるよう,になるまで:to+reach 以上:or+more
以下,以内:or+less 未満:or+fewer マイナス,零下:minus 多い,大きい,高い:higher
少ない,小さい,低い,安い:lower 差:difference 超え:exceeds いくら:how+much いくつ:how+many いつ:when
誰:who 円:yen ドル:dollars ユーロ:euros 人,名:people 泊:nights 日間,日:days 週間:weeks
か月,ヶ月:months 時間:hours 分:minutes 度:degrees 個,枚,台,冊,部,件,つ,箱:units チケット:ticket
チーム:team メモ:note チェックアウト:check+out 未発送:unshipped 先週:last+week 先月:last+month
去年,昨年:last+year 最高:highest 最低:lowest 年収,月給,時給:salary 所属:department 役職:title
行方不明:missing 入社:hire 退職:terminate 勤怠:attendance 研修:training 面接:interview
応募者,候補者:candidate 求人:job 賞与:bonus 年齢:age 生年月日,誕生日:birthday 身長:height
血液型:blood+type 血圧:blood+pressure 症状:symptom 診断:diagnosis 病室:ward 入院:admit
退院:discharge 用量:dose 錠:tablets 予防:vaccination 学年:grade 科目:course 単位:credits
定員:capacity 受講:enroll 時間割:timetable 学費,授業料:tuition 利用記録,利用履歴:trip+history
利用分:trip 乗車:ride 乗客:passenger 行き先,目的地:destination 路線:route 停留所:stop
車検:inspection 速度:speed 積載:load 通関:customs 済んで:cleared 船:vessel 物件:property
入居:move+in 退去:move+out 敷金:deposit 賃貸:lease 修繕:repair 管理費:fee 面積:area
検針:meter+reading 電気代,水道代,ガス代:bill 回線:line 通信量:data+usage 契約者:customer
残量:remaining 充電量:battery 稼働:running 障害:incident 負荷:load 版数:version 環境:environment
証明書:certificate 鍵の:key 認証:authentication 暗証番号:pin 招集:invite 公演,上演:performance
上映:screening 会場:venue 出演:cast 試合:match 得点:score 選手:player 大会:tournament 寄付:donation
会計:accounting 請求額:invoice+amount 支出:expense 収入:income 利益:profit 税率:tax+rate 単価:price
原価:cost 納期:due 入荷:arrival 出庫:ship 入庫:receive 棚卸:stock 生産:production 工場:factory
機械,設備:machine 不良:defect 品質:quality 収穫:harvest 畑:field 温室:greenhouse 肥料:fertilizer
品種:variety 発芽:germination 種子,種:seed 水位:water+level 割合,率:rate パーセント:percent
平均:average 最大:maximum 最小:minimum 容積:volume 長さ:length 高さ:height 幅:width 深さ:depth
大きさ:size 件数:count 人数:count+people 回数:count 頻度:frequency 開始日:start+date
終了日:end+date 所要時間:duration 待ち時間:wait 順番:position 順位:rank 内容:details
説明:description 備考:note 区分,分類:category 等級:tier 言語:language 地域:region 国:country
都市:city 郵便番号:postcode 支店:branch 会社:company 取引先:client 家族:family 保護者:guardian
責任者:manager 管理者:admin 参加者:attendees 宛先:recipient 差出人:sender 引き継,引継:transfer
差し戻:reject 再発行:reissue 再送信:resend 催促,督促:remind 締め:close 解放,釈放:release
切り戻:revert 展開,配備:deploy 合格:pass 不合格:fail 提出物:submission メールアドレス:email
パスワード:password ステータス:status ポイント:points プラン:plan リットル:litres
アレルギー:allergy バッテリー:battery リセット:reset キロ:km シフト:shift レッスン:lesson
チェックイン:check+in タオル:towels キュー:queue ユーザー:user カレンダー:calendar
"""
GLOSSARY = {
    word: english.replace("+", " ")
    for words, english in (entry.split(":") for entry in ENTRIES.split())
    for word in words.split(",")
}
