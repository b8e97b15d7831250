//! Requests and replies over loopback TCP, with a task at each end of each connection.

use std::io;
use std::net::Ipv4Addr;
use std::sync::OnceLock;

use harness::{Answer, Job, Latencies, Pass, Share, Stop, allow_many_files, split};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Builder;
use tokio::sync::Mutex;

use crate::tasks::{join, on_workers, runtime_with};

/// A task locks its end once, for the whole pass. A read that leaves room in the buffer tells Tokio
/// that the socket is drained, which spares it a system call.
type End = Mutex<BufReader<TcpStream>>;

struct Connection {
    client: End,
    server: End,
}

/// They serve every pass: closed ones would linger, and use up the ports.
static CONNECTIONS: OnceLock<io::Result<Vec<Connection>>> = OnceLock::new();

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let count = job.count("connections", 1, 1);
    let runtime = runtime_with(job, Builder::enable_all);
    let connections = CONNECTIONS
        .get_or_init(|| runtime.block_on(connect(count)))
        .as_ref()
        .map_err(|error| Stop::Skipped(format!("cannot open {count} connections: {error}")))?;
    let shares = split(job.size, count);
    let mut latencies = Some(job.latencies.clone());
    Ok(on_workers(job, async move {
        let mut tasks = Vec::new();
        for (Connection { client, server }, share) in connections.iter().zip(shares) {
            tasks.push(tokio::spawn(echo(server, share.clone())));
            // Only the first client times its exchanges.
            tasks.push(tokio::spawn(ask(client, share, latencies.take())));
        }
        join(tasks).await
    }))
}

async fn connect(count: usize) -> io::Result<Vec<Connection>> {
    allow_many_files();
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let mut connections = Vec::new();
    for _ in 0..count {
        let client = TcpStream::connect(listener.local_addr()?).await?;
        let (server, _) = listener.accept().await?;
        client.set_nodelay(true)?;
        server.set_nodelay(true)?;
        connections.push(Connection {
            client: BufReader::new(client).into(),
            server: BufReader::new(server).into(),
        });
    }
    Ok(connections)
}

async fn ask(client: &End, share: Share, latencies: Option<Latencies>) -> Answer {
    let mut client = client.lock().await;
    let mut total = Answer::default();
    for index in share {
        let start = latencies.as_ref().and_then(|timed| timed.start(index));
        client.write_u64(index).await.expect("the server listens");
        total += Answer::one(client.read_u64().await.expect("the server replies"));
        if let Some(timed) = &latencies {
            timed.stop(start);
        }
    }
    total
}

async fn echo(server: &End, share: Share) -> Answer {
    let mut server = server.lock().await;
    for _ in share {
        let word = server.read_u64().await.expect("the client asks");
        server.write_u64(word).await.expect("the client listens");
    }
    Answer::default()
}
