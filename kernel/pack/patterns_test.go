package pack

import "testing"

func TestANumberMayTouchItsUnit(t *testing.T) {
	pattern := Pattern{Question: "Which are above {level:number} m?"}
	for question, want := range map[string]any{"which are above 5.5m": 5.5, "Which are above 5 m?": 5.0, "Which are above 5 mm?": nil} {
		if arguments, _ := pattern.Match(question); arguments["level"] != want {
			t.Errorf("%q gave %v, want %v", question, arguments, want)
		}
	}
}

func TestADotBeforeAQuestionMarkBelongsToTheValue(t *testing.T) {
	for question, want := range map[string]any{"Orders of Ada Jr.?": "Ada Jr.", "Orders of Ada.": "Ada", `Orders of "Ada Jr."`: "Ada Jr."} {
		if arguments, _ := (Pattern{Question: "Orders of {name}"}).Match(question); arguments["name"] != want {
			t.Errorf("%q gave %v, want %v", question, arguments, want)
		}
	}
}
