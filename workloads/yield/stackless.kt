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
import lib.harness.Share
import lib.tuned.fibers.Scheduler
import lib.tuned.kotlin.Coroutine
import lib.tuned.kotlin.launch

/**
 * Suspend functions that only yield, on the fibers' scheduler: the same trip through the worker's
 * queue, with no stack to save.
 *
 * `jbang workloads/yield/stackless.kt --param tasks=2`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job -> prepare(job, job.once { Scheduler(job.threads()) }) }

fun prepare(job: Job, scheduler: Scheduler): Pass {
  val shares = Share.split(job.size(500_000), job.positive("tasks", 100))
  return Pass {
    val tasks = shares.map { share -> scheduler.launch { keepYielding(share) } }
    tasks.map { it.join() }.reduce(Answer::plus)
  }
}

suspend fun Coroutine<*>.keepYielding(share: Share): Answer {
  var count = 0L
  var sum = 0L
  for (i in share.from..<share.to) {
    yieldNow()
    count++
    sum += i
  }
  return Answer(count, sum)
}
