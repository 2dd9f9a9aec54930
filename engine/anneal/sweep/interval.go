package sweep

import "math"

// wilson is Wilson's 95% score interval for a rate seen over n independent trials.
func wilson(rate, n float64) (low, high float64) {
	const z = 1.959964
	centre := (rate + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return max(centre-half, 0), min(centre+half, 1)
}

// effectiveRuns is how many independent runs would pin the rate down as well as these do. Runs on
// one instance tend to succeed or fail together, so it lies between the number of instances and
// the number of runs, by how much the instances differ. Where none differs, every run counts.
func effectiveRuns(solvedOf []int, runsEach int) float64 {
	instances, solved := float64(len(solvedOf)), 0
	for _, count := range solvedOf {
		solved += count
	}
	runs := instances * float64(runsEach)
	rate, squares := float64(solved)/runs, 0.0
	for _, count := range solvedOf {
		squares += math.Pow(float64(count)/float64(runsEach)-rate, 2)
	}
	if squares == 0 {
		return runs
	}
	varianceOfRate := squares / (instances - 1) / instances
	return min(max(rate*(1-rate)/varianceOfRate, instances), runs)
}
