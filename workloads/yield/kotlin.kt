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
import kotlinx.coroutines.yield
import lib.harness.Answer
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass
import lib.harness.Share

/**
 * Coroutines that only yield: a trip through the dispatcher with nothing to wake.
 *
 * `jbang workloads/yield/kotlin.kt --param tasks=2`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job ->
      // Dispatchers.Default would take two workers even on one CPU.
      System.setProperty("kotlinx.coroutines.scheduler.core.pool.size", "${job.threads()}")
      prepare(job)
    }

fun prepare(job: Job): Pass {
  val shares = Share.split(job.size(500_000), job.positive("tasks", 100))
  return Pass {
    runBlocking(Dispatchers.Default) {
      shares.map { share -> async { keepYielding(share) } }.awaitAll().reduce(Answer::plus)
    }
  }
}

suspend fun keepYielding(share: Share): Answer {
  var count = 0L
  var sum = 0L
  for (i in share.from..<share.to) {
    yield()
    count++
    sum += i
  }
  return Answer(count, sum)
}
