//TIER tuned
//TASK 200
//KOTLIN 2.4.21
//SOURCES ../../lib/tuned/kotlin/Coroutine.kt
//DEPS ../../lib/harness/Harness.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

import lib.harness.Answer
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass
import lib.tuned.LongChannel
import lib.tuned.fibers.Fiber
import lib.tuned.fibers.Scheduler
import lib.tuned.kotlin.Coroutine
import lib.tuned.kotlin.launch

/**
 * The memory of a suspended function on the fibers' scheduler. The gate is a channel that is closed
 * to open it. Below about 100,000 tasks only the live heap per task means anything.
 *
 * `jbang workloads/idle/stackless.kt --size 1M`
 */
fun main(args: Array<String>) =
    Harness.runParked(args) { job -> prepare(job, job.once { Scheduler(job.threads()) }) }

fun prepare(job: Job, scheduler: Scheduler): Pass {
  val taskCount = Math.toIntExact(job.size(10_000))
  val depth = job.count("depth", 0)
  return Pass { scheduler.launch { parkAndRelease(job, scheduler, taskCount, depth) }.join() }
}

suspend fun Coroutine<*>.parkAndRelease(
    job: Job,
    scheduler: Scheduler,
    taskCount: Int,
    depth: Int,
): Answer {
  val gate = LongChannel(0, Fiber.parking())
  val tasks =
      List(taskCount) {
        scheduler.launch {
          if (depth == 0) receive(gate, whenClosed = 1) else descend(gate, depth) + 1
        }
      }
  var parked = 0L
  for (task in tasks) {
    while (!task.isParked) yieldNow()
    parked++
  }
  job.allParked()

  gate.close()
  return Answer(parked, tasks.sumOf { join(it) })
}

/** Waits under this many suspended calls, each an object on the heap, and counts them. */
suspend fun Coroutine<*>.descend(gate: LongChannel, frames: Int): Long =
    if (frames > 1) descend(gate, frames - 1) + 1 else receive(gate, whenClosed = 1)
