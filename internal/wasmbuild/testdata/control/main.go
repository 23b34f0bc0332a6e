// Control prints the results of every kind of control flow that enters a function at its side.
package main

import (
	"fmt"
	"iter"
	"runtime"
)

func main() {
	fmt.Println("goroutines", pingPong(50))
	fmt.Println("stack growth", descend(3000))
	fmt.Println("coroutine", pulled())
	for n := range 6 {
		fmt.Println("two ways into a loop", twoWaysIn(n))
		fmt.Println("recovered", recovered(n), recoveredInline(n))
	}
	fmt.Println("collected", collected())
}

func pingPong(rounds int) (sum int) {
	there, back := make(chan int), make(chan int)
	go func() {
		for n := range there {
			back <- n * n
		}
	}()
rounds:
	for i := range rounds {
		for j := range i {
			there <- j
			switch square := <-back; {
			case square%7 == 1:
				continue
			case square > 900:
				continue rounds
			default:
				sum += square + i
			}
			runtime.Gosched()
		}
	}
	close(there)
	return sum
}

func descend(depth int) (sum int) {
	var ballast [32]int
	for i := range ballast {
		if ballast[i] = depth + i; depth > 0 && i == depth%len(ballast) {
			sum += descend(depth - 1)
		}
	}
	return sum + ballast[depth%len(ballast)]
}

func pulled() (taken []int) {
	next, stop := iter.Pull(func(yield func(int) bool) {
		for a, b := 0, 1; yield(a); a, b = b, a+b {
		}
	})
	defer stop()
	for n, _ := next(); n < 100; n, _ = next() {
		taken = append(taken, n)
	}
	return taken
}

func twoWaysIn(n int) (path string) {
	if n%2 == 1 {
		goto odd
	}
even:
	path += "e"
	runtime.Gosched()
	if n--; n < 0 {
		return path
	}
odd:
	path += "o"
	if n -= 2; n >= 0 {
		goto even
	}
	return path
}

func recovered(n int) (log []any) {
	for i := range n {
		defer func() { log = append(log, i, recover()) }()
	}
	var missing *int
	for i := 0; i < n; i++ {
		switch runtime.Gosched(); i + n {
		case 1:
			log = append(log, *missing)
		case 3:
			log = append(log, log[n])
		case 5:
			panic("five")
		case 9:
			log = append(log, n/(i-4))
		}
	}
	return log
}

// recoveredInline ends in a panic, and the compiler puts the code for its one defer after that.
func recoveredInline(n int) (result any) {
	defer func() { result = []any{result, recover()} }()
	if n%2 == 0 {
		return n
	}
	panic(n)
}

func collected() (length int) {
	type link struct{ next *link }
	var list *link
	for i := range 20_000 {
		if list = (&link{list}); i%5000 == 0 {
			runtime.GC()
		}
	}
	for ; list != nil; list = list.next {
		length++
	}
	return length
}
