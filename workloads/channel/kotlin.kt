//TIER library
//TASK 400
//KOTLIN 2.4.21
//DEPS org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.11.0
//DEPS ../../lib/harness/Harness.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.channels.ReceiveChannel
import kotlinx.coroutines.channels.SendChannel
import kotlinx.coroutines.joinAll
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import lib.harness.Answer
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass
import lib.harness.Share
import lib.harness.Traffic

/**
 * Messages through a Channel between coroutines. A woken coroutine runs next on its waker's worker,
 * so read the cores used beside the rate.
 *
 * `jbang workloads/channel/kotlin.kt --param capacity=1 --param senders=4`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job ->
      // Dispatchers.Default would take two workers even on one CPU.
      System.setProperty("kotlinx.coroutines.scheduler.core.pool.size", "${job.threads()}")
      prepare(job)
    }

fun prepare(job: Job): Pass {
  val capacity = job.capacity(1024)
  val receiverCount = job.count("receivers", 1)
  val traffic = Traffic(job, job.size(1_000_000), job.count("senders", 1), capacity.toLong())
  // Job.UNBOUNDED is Channel.UNLIMITED, and 0 is Channel.RENDEZVOUS.
  val channel = Channel<Any>(capacity)
  return Pass {
    runBlocking(Dispatchers.Default) {
      val receivers = List(receiverCount) { async { receive(channel, traffic.receiver()) } }
      val senders = traffic.shares().map { share -> launch { send(channel, traffic, share) } }
      senders.joinAll()
      channel.close()
      receivers.awaitAll().reduce(Answer::plus)
    }
  }
}

suspend fun send(channel: SendChannel<Any>, traffic: Traffic, share: Share) {
  for (i in share.from..<share.to) {
    channel.send(traffic.message(i))
  }
}

suspend fun receive(channel: ReceiveChannel<Any>, receiver: Traffic.Receiver): Answer {
  var count = 0L
  var sum = 0L
  for (message in channel) {
    count++
    sum += receiver.read(message)
  }
  return Answer(count, sum)
}
