# Makes, in the current folder, what a reader of the page $1 would already have. $ROOT is the repository.
samples=$ROOT/authorities/grid/internal/formats/testdata
ln -s "$ROOT/examples" .

case $1 in
README*)
	rm examples
	(cd "$ROOT" && tar -cf - Makefile make go.* ./*.go LICENSE apps authorities configs domainpacks kernel proto validation/example \
		--exclude node_modules workbench) | tar -xf -
	ln -s "$ROOT/bin" .
	;;
conversations.md)
	# Two conversations that are killed after their first answer.
	mkfifo typed printed
	printf 'What are the losses of case39? %.0s\n' {1..200} >long.txt
	grid-agent analysis --question-id study --instructions long.txt 2>printed &
	{ read -r && kill -9 $! && wait || true; } <printed
	capstone chat --run-id talk <typed >printed &
	{ head -1 long.txt && read -r <printed && kill -9 $! && wait || true; } >typed
	;;
files.md)
	mkdir study-folder
	cp "$samples/valley.raw" grid.raw
	cp "$samples/valley.con" list.con
	cp grid.raw list.con study-folder
	;;
inventory.md)
	printf 'SKU,Qty,Minimum\nP-100,0,5\nP-200,8,5\n' >stock.csv
	;;
jobs.md)
	printf 'hour,load\n0,0.9\n1,1\n' >year.csv
	printf 'What are the losses of case%s?\n' 9 39 >questions.txt
	;;
opf.md)
	gridctl convert case30 my_case.m
	;;
remote.md)
	python3 -c 'import sqlite3, sys; sqlite3.connect("shop.db").executescript(sys.argv[1])' \
		"create table orders (customer text, total real); insert into orders values ('Ada', 120.5), ('Ada', 30), ('Bob', 7)"
	git init --quiet
	git -c user.name=reader -c user.email=reader@example.com commit --quiet --allow-empty --message Begin
	;;
serving.md)
	openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=grid.example -keyout key.pem -out cert.pem
	;;
sharing.md)
	CAPSTONE_STATE=them capstone key >them.pub
	;;
workbench.md)
	capstone ask "What are the losses of case39?"
	;;
esac
