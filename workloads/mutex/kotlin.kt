//TIER library
//TASK 400
//KOTLIN 2.4.21
//DEPS org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.11.0
//DEPS ../../lib/harness/Harness.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import lib.harness.Answer
import lib.harness.Counter
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass
import lib.harness.Share

/**
 * Coroutines contend for the suspending Mutex. It is fair, so once they queue, every unlock hands
 * over to another coroutine. On one CPU each runs its whole share uncontended.
 *
 * `jbang workloads/mutex/kotlin.kt --param workers=2`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job ->
      // Dispatchers.Default would take two workers even on one CPU.
      System.setProperty("kotlinx.coroutines.scheduler.core.pool.size", "${job.threads()}")
      prepare(job)
    }

fun prepare(job: Job): Pass {
  val shares = Share.split(job.size(1_000_000), job.count("workers", 8))
  val lock = Mutex()
  val counter = Counter.withWork(job)
  return Pass {
    runBlocking(Dispatchers.Default) {
      val workers = shares.map { share -> async { work(lock, counter, share) } }
      workers.awaitAll().reduce(Answer::plus) + Answer(0, counter.value())
    }
  }
}

suspend fun work(lock: Mutex, counter: Counter, share: Share): Answer {
  var cycles = 0L
  var sum = 0L
  for (i in share.from..<share.to) {
    sum += counter.outside(i)
    lock.withLock { counter.increment() }
    cycles++
  }
  return Answer(cycles, sum)
}
