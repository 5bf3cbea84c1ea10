package pandapower

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// The versions that written files declare.
const writtenVersion, writtenFormat = protocol.PandapowerVersion, "3.1.0"

// Write writes JSON that pandapower's from_json reads, and returns what that will not follow.
func Write(w io.Writer, net *network.Network) (notes []string, err error) {
	tables, notes := portable(net)
	fields := map[string]any{"version": writtenVersion, "format_version": writtenFormat, "name": net.Name, "f_hz": net.FHz, "sn_mva": net.SnMVA}
	fields[network.OptionsTable] = net.StoredOptions()
	if types := library(net); types != nil {
		fields["std_types"] = types
	}
	for _, t := range tables {
		if fields[t.Name], err = encodeFrame(t); err != nil {
			return nil, err
		}
	}
	file := object[map[string]any]{Module: "pandapower.auxiliary", Class: "pandapowerNet", Object: fields}
	return notes, json.MarshalWrite(w, file, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
}

func encodeFrame(t *table.Table) (object[string], error) {
	f, dtypes := frame{Index: t.Index, Data: make([][]jsontext.Value, t.Len())}, map[string]string{}
	for _, c := range t.Columns {
		f.Columns, dtypes[c.Name] = append(f.Columns, c.Name), dtypeOf(c)
		for row := range f.Data {
			f.Data[row] = append(f.Data[row], appendCell(nil, c, row))
		}
	}
	text, err := json.Marshal(f)
	return object[string]{Module: "pandas.core.frame", Class: "DataFrame", Object: string(text), Orient: "split", Dtype: dtypes}, err
}

func dtypeOf(c *table.Column) string {
	switch hasNull := slices.ContainsFunc(c.Floats, math.IsNaN); {
	case c.Type.IsText():
		return "object"
	case c.Type == table.Boolean && hasNull:
		return "boolean"
	case c.Type == table.Boolean:
		return "bool"
	case c.Type == table.Integer && hasNull:
		return "Int64"
	case c.Type == table.Integer:
		return "int64"
	}
	return "float64"
}

func appendCell(to []byte, c *table.Column, row int) []byte {
	switch value := c.Value(row).(type) {
	case string:
		to, _ = jsontext.AppendQuote(to, strings.ToValidUTF8(value, "\ufffd"))
		return to
	case jsontext.Value:
		return append(to, value...)
	case bool:
		return strconv.AppendBool(to, value)
	case float64:
		if !math.IsInf(value, 0) {
			return jsontext.AppendFloat(to, value, 64)
		}
	}
	return append(to, null...)
}
