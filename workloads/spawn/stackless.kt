//TIER tuned
//TASK 200
//KOTLIN 2.4.21
//SOURCES ../../lib/tuned/kotlin/Coroutine.kt
//DEPS ../../lib/harness/Harness.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

import java.util.concurrent.CompletableFuture
import lib.harness.Answer
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass
import lib.tuned.fibers.Scheduler
import lib.tuned.fibers.Strand
import lib.tuned.kotlin.launch

/**
 * The cost of starting and joining a suspend function on the fibers' scheduler. Unlike a coroutine
 * of kotlinx, it has no parent and cannot be cancelled.
 *
 * `jbang workloads/spawn/stackless.kt --size 1M`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job -> prepare(job, job.once { Scheduler(job.threads()) }) }

fun prepare(job: Job, scheduler: Scheduler): Pass {
  val taskCount = Math.toIntExact(job.size(10_000))
  return when (job.choice("shape", "fan", "chain", "remote")) {
    "chain" -> Pass { chain(scheduler, taskCount) }
    "remote" -> Pass { spawnAndJoin(scheduler, taskCount) { it.join() } }
    else -> Pass { scheduler.launch { spawnAndJoin(scheduler, taskCount) { join(it) } }.join() }
  }
}

inline fun spawnAndJoin(scheduler: Scheduler, taskCount: Int, join: (Strand<Int>) -> Int): Answer {
  val tasks = List(taskCount) { index -> scheduler.launch { index } }
  var joined = 0L
  var sum = 0L
  for (task in tasks) {
    sum += join(task)
    joined++
  }
  return Answer(joined, sum)
}

fun chain(scheduler: Scheduler, taskCount: Int): Answer {
  val last = CompletableFuture<Answer>()

  fun start(index: Long, sum: Long) {
    scheduler.launch {
      if (index + 1 < taskCount) {
        start(index + 1, sum + index)
      } else {
        last.complete(Answer(index + 1, sum + index))
      }
    }
  }

  start(0, 0)
  return last.get()
}
