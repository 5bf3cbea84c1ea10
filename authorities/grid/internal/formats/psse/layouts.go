package psse

import "strings"

const (
	threeRatings  = "RATEA RATEB RATEC"
	twelveRatings = "RATEA RATE2 RATE3 RATE4 RATE5 RATE6 RATE7 RATE8 RATE9 RATE10 RATE11 RATE12"
	owners        = "O1 F1 O2 F2 O3 F3 O4 F4"
)

// layouts names the fields of each kind of line, as far as they are read.
func layouts(revision int) map[string][]string {
	since := func(first int, fields string) string {
		if revision < first {
			return " "
		}
		return " " + fields + " "
	}
	ratings := threeRatings
	if revision >= 34 {
		ratings = twelveRatings
	}
	all := map[string][]string{}
	for kind, fields := range map[string]string{
		"case":                   "IC SBASE REV XFRRAT NXFRAT BASFRQ",
		"bus":                    "I NAME BASKV IDE AREA ZONE OWNER VM VA NVHI NVLO",
		"load":                   "I ID STATUS AREA ZONE PL QL IP IQ YP YQ OWNER SCALE INTRPT" + since(34, "DGENP DGENQ DGENM"),
		"fixed shunt":            "I ID STATUS GL BL",
		"generator":              "I ID PG QG QT QB VS IREG" + since(35, "NREG") + "MBASE ZR ZX RT XT GTAP STAT RMPCT PT PB" + since(35, "BASLOD") + owners + " WMOD WPF",
		"branch":                 "I J CKT R X B" + since(34, "NAME") + ratings + " GI BI GJ BJ ST MET LEN",
		"switching device":       "I J CKT X " + ratings + " ST NSTAT MET STYPE NAME",
		"transformer":            "I J K CKT CW CZ CM MAG1 MAG2 NMETR NAME STAT " + owners + " VECGRP" + since(34, "ZCOD"),
		"impedance":              "R1-2 X1-2 SBASE1-2 R2-3 X2-3 SBASE2-3 R3-1 X3-1 SBASE3-1",
		"winding":                "WINDV NOMV ANG " + ratings + " COD CONT" + since(35, "NODE") + "RMA RMI VMA VMI NTP TAB",
		"area":                   "I ISW PDES",
		"DC line":                "NAME MDC RDC SETVL VSCHD VCMOD RCOMP",
		"converter":              "IP NB ANMX ANMN RC XC EBAS TR TAP TMX TMN STP IC" + since(35, "ND") + "IF IT ID XCAP",
		"VSC line":               "NAME MDC RDC",
		"VSC converter":          "IBUS TYPE MODE DCSET ACSET ALOSS BLOSS MINLOSS SMAX IMAX PWF MAXQ MINQ REMOT" + since(35, "NREG") + "RMPCT",
		"correction table":       "I",
		"multi-terminal DC line": "NAME NCONV NDCBS NDCLN MDC",
		"FACTS device":           "NAME I J MODE PDES QDES VSET SHMX TRMX VTMN VTMX VSMX IMX LINX RMPCT OWNER SET1 SET2 VSREF REMOT",
		"switched shunt":         "I" + since(35, "ID") + "MODSW ADJM STAT VSWHI VSWLO SWREM" + since(35, "NREG") + "RMPCT RMIDNT BINIT",
		"induction machine":      "I ID STAT",
	} {
		all[kind] = strings.Fields(fields)
	}
	return all
}
