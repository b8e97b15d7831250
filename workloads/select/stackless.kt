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
import lib.harness.Traffic
import lib.tuned.Channel
import lib.tuned.LongChannel
import lib.tuned.Select
import lib.tuned.fibers.Fiber
import lib.tuned.fibers.Scheduler
import lib.tuned.kotlin.Coroutine
import lib.tuned.kotlin.launch

/**
 * The loops of fibers.java as suspend functions, on the same scheduler and select.
 *
 * `jbang workloads/select/stackless.kt --param capacity=1`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job -> prepare(job, job.once { Scheduler(job.threads()) }) }

private const val BATCH = 256

fun prepare(job: Job, scheduler: Scheduler): Pass {
  val capacity = job.capacity(1024)
  val traffic = Traffic(job, job.size(1_000_000), 2, 2L * capacity)
  val left = LongChannel(capacity, Fiber.parking())
  val right = LongChannel(capacity, Fiber.parking())
  return Pass {
    val receiver = scheduler.launch { receiveAll(Select(listOf(left, right)), traffic.receiver()) }
    scheduler.launch { sendAll(left, traffic, traffic.shares()[0]) }
    scheduler.launch { sendAll(right, traffic, traffic.shares()[1]) }
    receiver.join()
  }
}

suspend fun Coroutine<*>.sendAll(channel: LongChannel, traffic: Traffic, share: Share) {
  for (i in share.from..<share.to) {
    send(channel, traffic.word(i))
  }
  channel.close()
}

suspend fun Coroutine<*>.receiveAll(select: Select<LongArray>, receiver: Traffic.Receiver): Answer {
  val batch = LongArray(BATCH)
  var count = 0L
  var sum = 0L
  while (true) {
    val taken = drain(select, batch)
    if (taken == Channel.CLOSED) return Answer(count, sum)
    for (i in 0..<taken) {
      count++
      sum += receiver.readWord(batch[i])
    }
  }
}
