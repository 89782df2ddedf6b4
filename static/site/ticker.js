// A worker's timers keep their pace in a background tab, where a page's are slowed to one a minute.
setInterval(() => postMessage(null), 500);
