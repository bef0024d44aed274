FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --uid 10001 --no-create-home danish \
    && install -d -o danish -m 700 /data

USER 10001
WORKDIR /data
VOLUME /data
ENV DANISH_DB=/data/danish.db

# Discord resets a token after 1,000 sign-ins in a day, and Docker's own back-off allows more.
# So a container that was started in the last two minutes waits before it starts again.
# That is enough for one shard, and `danish run` waits longer itself if sign-ins run low.
CMD ["sh", "-c", "if [ -n \"$(find /tmp -maxdepth 1 -name danish-started -mmin -2)\" ]; then echo 'Restarted too soon: waiting 90 s.'; trap 'exit 0' TERM; sleep 90 & wait; fi; touch /tmp/danish-started; exec danish run"]
