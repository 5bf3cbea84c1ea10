package planner

import (
	"strings"
	"sync"
)

// meaning is what a phrase adds to a query: a value for one of its parts.
type meaning struct{ part, value string }

// The parts of a query that a phrase can give.
const (
	filler  = "filler"
	subject = "subject" // says that the question is about an inventory
	stock   = "stock"
	field   = "field"
	measure = "measure"
	order   = "order"
	verb    = "verb"
	again   = "again" // refers to the turn before
	number  = "number"
	name    = "name" // words that only the catalog can explain
	unsure  = "unsure"
)

var vocabulary = sync.OnceValue(func() map[string]meaning {
	phrases := map[string]meaning{}
	for m, list := range map[meaning]string{
		{filler, ""}: "the,a,an,of,in,at,on,for,from,to,into,is,are,do,does,we,i,us,me,you,our,my,have,has,got,there,please,can,could,tell,give,show,list,find,display,get," +
			"which,what,what's,that,with,about,all,every,any,each,currently,now,right now,today,still,left,remaining,held,hold,holds,kept,stored,located,available,contain,contains,by,be,need,needs,should,must,due,open,top,first," +
			"and tell me which,in location,at location,for location,from location,category,catalog file,file,this file,this catalog,record,请,的,有,是,在,中,里,了,吗,哪些,列出,需要,还,目前,所有,一共",
		{subject, ""}:         "do we have,do i have,tell me about,details,look up,asset,assets,anything,item,items,part,parts,product,products,sku,skus,equipment,supplies,stock,in stock,stocked,on hand,inventory,catalog,catalogue,warehouse,units,pieces,资产,物品,物料,库存,仓库",
		{stock, "reorder"}:    "reorder,reordering,reordered,re-order,re-ordering,re-ordered,ordering,ordered,restock,restocking,restocked,replenish,replenishing,replenishment,replenished,reorder candidates,low,running low,low-stock,at or below reorder level,at or below their reorder level,at or below its reorder level,at or below the reorder level,补货",
		{stock, "sufficient"}: "not need reordering,don't need reordering,not need restocking,well stocked,above reorder level,above their reorder level,above the reorder level,不需要补货",
		{stock, "below"}:      "below reorder level,below their reorder level,below the reorder level,below its reorder level,below reorder point,below their reorder point,below the reorder point,低于补货点",
		{stock, "out"}:        "out of stock,out-of-stock,sold out,zero stock,no stock,缺货",
		{field, "quantity"}:   "quantity,quantities,stock level,stock levels,how much,数量",
		{field, "level"}:      "reorder level,reorder levels,reorder point,reorder threshold,补货点",
		{field, "location"}:   "where,location,在哪里,位置",
		{field, "category"}:   "what category,which category,category of,类别",
		{field, "updated"}:    "when was,when were,updated,last updated",
		{field, "locations"}:  "locations",
		{field, "categories"}: "categories",
		{measure, "count"}:    "how many,count,number of,total number of,how many different,多少,多少种,几种",
		{measure, "total"}:    "total,in total,overall,altogether,sum,how many units,总量,总数量",
		{measure, "summary"}:  "summary,summarise,summarize,overview,概况,汇总",
		{order, "descending"}: "most,highest,largest,biggest,最多",
		{order, "ascending"}:  "least,lowest,fewest,smallest,最少",
		{verb, "add"}:         "add,receive,increase,book in,入库",
		{verb, "remove"}:      "remove,issue,decrease,reduce,subtract,withdraw,write off,book out,出库",
		{verb, "adjust"}:      "adjust",
		{again, "these"}:      "those,these,them,they,ones,it,its,this,that one,only,just,其中,它",
		{again, "swap"}:       "what about,how about,呢",
		{unsure, ""}:          "not,no,don't,doesn't,without,except,or,but,if,would,will,when,why,than,below,above,under,over,more,less,between,set,average,price,cost,value,supplier,next,last,yesterday,tomorrow,不,如果",
		{number, "2"}:         "two",
		{number, "3"}:         "three",
		{number, "4"}:         "four",
		{number, "5"}:         "five",
		{number, "10"}:        "ten",
	} {
		for phrase := range strings.SplitSeq(list, ",") {
			phrases[strings.Join(split(phrase), " ")] = m
		}
	}
	return phrases
})

// inChinese gives the standard categories, which a catalog spells in English.
var inChinese = map[string]string{"电气": "electrical", "机械": "mechanical", "安全": "safety"}
