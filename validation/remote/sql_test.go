package remote

import (
	"database/sql"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	_ "modernc.org/sqlite"
)

const orders = `create table orders (id bigint primary key, customer text, total numeric(12,2), day date);
insert into orders values (1, 'Ada', 12345.25, '2026-01-02'), (9007199254740993, 'Ada', 2.5, '2026-01-03'), (3, 'Bob', 7, null);`

const moreQueries = `  - {id: orders.list, sql: "select * from orders order by id;"}
  - {id: wipe, sql: delete from orders}
  - {id: typo, sql: select nothing from orders}
  - {id: twice, sql: "select id, id from orders"}
`

func (u user) sqlite(statements string) {
	db, err := sql.Open("sqlite", u.Path("shop.db"))
	if err == nil {
		defer db.Close()
		_, err = db.Exec(statements)
	}
	if err != nil {
		u.T.Fatal(err)
	}
}

func newShop(t *testing.T) user {
	u := newUser(t)
	u.sqlite(orders)
	u.copies("queries.yaml")
	u.append("queries.yaml", moreQueries)
	u.follows("add sql local").Says("2 read, 0 write", "Skipped 3", "queries.yaml:12", "nothing", "two columns")
	return u
}

// checkShop is what must hold of the orders on any database.
func checkShop(u user) {
	u.conforms()
	u.answers("customer.spend", "{customer: Ada}", "The spend is {{r1:/data/0/spent}}.", "The spend is 12347.75 EUR.")
	for _, value := range []string{"Ada' or '1'='1", "'; delete from orders; --", "@customer", "$1"} {
		u.gives("customer.spend", `{"customer":"`+value+`"}`, "data.0.orders=0")
	}
	u.gives("orders.list", "{}", "count=3", `data.#.id=[1,3,"9007199254740993"]`, `data.#.day=["2026-01-02",null,"2026-01-03"]`)
}

func TestSQLite(t *testing.T) {
	u := newShop(t)
	checkShop(u)
	observed := gjson.Get(u.Read("runs/asked/domains/local/records", u.Files("runs/asked/domains/local/records")[0]), "observed")
	if observed.Get("source").Str != "sqlite:shop.db" || time.Since(observed.Get("time").Time()) > time.Hour ||
		!strings.HasPrefix(observed.Get("requests.0.sql").Str, "select count") || observed.Get("requests.0.parameters.customer").Str != "Ada" {
		t.Errorf("the evidence says %s", observed)
	}
	u.append("local.source.yaml", "max_rows: 2\n")
	u.refused("orders.list", "{}", "source_reply_too_large", "more than 2 rows")
}

func TestChangedDataIsNoDamageAndChangedColumnsStopCalls(t *testing.T) {
	u := newShop(t)
	u.app("call", "--run-id", "then", "orders.list", "core.calculate", `{"operation":"sum","operands":[{"ref":"r1:/data/*/total"}]}`).Exits(0).Says("12354.75")
	u.sqlite("update orders set total = 8 where id = 3")
	u.app("verify", "--recompute", "runs/then").Exits(0).Says("is intact", "in 1 places", "/result/data/1/total of orders.list was 7 and is now 8")

	u.sqlite("alter table orders add column card text")
	u.refused("orders.list", "{}", "source_changed", "capstone update local")
	u.capstone("status").Exits(1).Says("published", "the source has changed")
	u.capstone("update", "--check").Exits(1).Says("changed orders.list", "card")
	u.refused("orders.list", "{}", "source_changed")
	u.capstone("update").Exits(0).Says("card", "Pinned")
	u.gives("orders.list", "{}", "data.0.card=null")
	u.capstone("status").Exits(0).Says("reachable", "discovered")
}

func TestAddKeepsAProfileAsItWasWritten(t *testing.T) {
	u := newUser(t)
	u.sqlite(orders)
	u.copies("queries.yaml")
	before := "\ufeffschema: capstone-profile/1\r\nname: mine\r\nbindings: # ours\r\n- name: stock\r\n  pack: capstone-pack-inventory\r\n\r\n  authority: [inventoryctl, serve]\r\n"
	after := "\r\n# Said last.\r\ndescription: Mine"
	u.Write("team/app.yaml", before+after)
	add := []string{"add", "sql", "shop", "--app", "team/app.yaml", "--database", "shop.db", "--queries", "queries.yaml"}
	u.capstone(add...).Exits(0)
	if text := u.Read("team/app.yaml"); !strings.HasPrefix(text, before+"- name: ") || !strings.Contains(text, after) {
		t.Errorf("the profile became %q", text)
	}
	u.capstone("status", "--app", "team/app.yaml").Exits(0).Says("customer.spend", "stock.adjust")
	u.capstone(add...).Exits(1).Says("already")
	u.capstone("add", "sql", "other", "--database", "shop.db", "--queries", "queries.yaml", "--exclude", "custmer*").Exits(1).Says("fits no capability")
	u.capstone("add", "sql", "other", "--database", "missing.db", "--queries", "queries.yaml").Exits(1).Says("missing.db")
	said := u.capstone("add", "sql", "other", "--database", "postgres://me:hunter22@127.0.0.1:1/x", "--queries", "queries.yaml").Exits(2).Says("no password")
	if u.keeps("hunter22", "name: other"); strings.Contains(said.Stderr, "hunter22") {
		t.Error("the password was repeated")
	}
}

func TestARedactionIgnoresCaseAndMustNameAColumn(t *testing.T) {
	u := newShop(t)
	u.append("capstone.yaml", "    policy: [{capability: '*', action: redact, fields: [Customer]}]\n")
	u.gives("orders.list", "{}", `data.0.customer="[redacted]"`)
	u.Write("capstone.yaml", strings.Replace(u.Read("capstone.yaml"), "[Customer]", "[costumer]", 1))
	u.app("call", "orders.list").Exits(1).Says(`has a field "costumer"`)
}
