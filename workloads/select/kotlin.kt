//TIER library
//TASK 400
//KOTLIN 2.4.21
//DEPS org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.11.0
//DEPS ../../lib/harness/Harness.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.channels.ReceiveChannel
import kotlinx.coroutines.channels.SendChannel
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.selects.select
import lib.harness.Answer
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass
import lib.harness.Share
import lib.harness.Traffic

/**
 * Kotlin's select over two channels. It favours its first clause, where Go's picks at random.
 *
 * `jbang workloads/select/kotlin.kt --param capacity=1`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job ->
      // Dispatchers.Default would take two workers even on one CPU.
      System.setProperty("kotlinx.coroutines.scheduler.core.pool.size", "${job.threads()}")
      prepare(job)
    }

/** Each sender's last message. A closed channel is always ready, and would starve the other. */
private val END = Any()

fun prepare(job: Job): Pass {
  val capacity = job.capacity(1024)
  val traffic = Traffic(job, job.size(1_000_000), 2, 2L * capacity)
  // Job.UNBOUNDED is Channel.UNLIMITED, and 0 is Channel.RENDEZVOUS.
  val left = Channel<Any>(capacity)
  val right = Channel<Any>(capacity)
  return Pass {
    runBlocking(Dispatchers.Default) {
      val receiver = async { receive(left, right, traffic.receiver()) }
      launch { send(left, traffic, traffic.shares()[0]) }
      launch { send(right, traffic, traffic.shares()[1]) }
      receiver.await()
    }
  }
}

suspend fun send(channel: SendChannel<Any>, traffic: Traffic, share: Share) {
  for (i in share.from..<share.to) {
    channel.send(traffic.message(i))
  }
  channel.send(END)
}

suspend fun receive(
    left: ReceiveChannel<Any>,
    right: ReceiveChannel<Any>,
    receiver: Traffic.Receiver,
): Answer {
  var count = 0L
  var sum = 0L
  var sending = 2
  while (sending > 0) {
    val message = select {
      left.onReceive { it }
      right.onReceive { it }
    }
    if (message === END) {
      sending--
    } else {
      count++
      sum += receiver.read(message)
    }
  }
  return Answer(count, sum)
}
