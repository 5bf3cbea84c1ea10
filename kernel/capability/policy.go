package capability

// PolicyGuide is the id of the guide that a language model reads before every
// question. The tools that it names in backquotes are offered first, in its order.
const PolicyGuide = "model-policy"
