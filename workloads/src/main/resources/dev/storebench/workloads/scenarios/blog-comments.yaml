# Readers see a post with its ten newest comments, and some add one. A few posts get most of both.
# The answer is a row for each comment, so showing a post without one counts as a miss.
name: blog-comments
parameters:
  post: {key: zipf, count: 2%}
  title: {text: 40, of: post}
  id: sequence
  body: {text: {distribution: uniform, min: 40, max: 360}}
mix: {show: 80, comment: 20}
load: {publish: post, comment: 100%}
answers: {show: ordered}
models:
  # All of a post's comments are in its own row or document.
  embedded:
    sql:
      setup: CREATE TABLE posts (id bigint PRIMARY KEY, title text, comments jsonb)
      publish: INSERT INTO posts VALUES (:post, :title, '[]')
    sqlite:
      comment: |
        UPDATE posts SET comments = json_insert(comments, '$[#]', json_object('id', :id, 'body', :body))
        WHERE id = :post
      show: |
        SELECT title, value ->> 'id', value ->> 'body' FROM posts, json_each(comments)
        WHERE posts.id = :post AND key >= json_array_length(comments) - 10 ORDER BY key DESC
    postgres:
      comment: |
        UPDATE posts SET comments = comments || jsonb_build_object('id', :id::bigint, 'body', :body::text)
        WHERE id = :post
      show: &newest
        run: |
          SELECT title, jsonb_path_query_array(comments, '$[last - 9 to last]') AS comments
          FROM posts WHERE id = :post
        unnest: comments
        order-by: id desc
        limit: 10
        select: [title, id, body]
    mongodb:
      publish: &publish '{insert: "posts", documents: [{_id: :post, title: :title}]}'
      comment: '{update: "posts", updates: [{q: {_id: :post}, u: {$push: {comments: {id: :id, body: :body}}}}]}'
      show:
        <<: *newest
        run: |
          {find: "posts", filter: {_id: :post, comments: {$exists: true}}, projection: {comments: {$slice: -10}}}
  # Each comment is a row or document of its own.
  referenced:
    sql:
      setup: |
        CREATE TABLE posts (id bigint PRIMARY KEY, title text);
        CREATE TABLE comments (post bigint, id bigint, body text, PRIMARY KEY (post, id))
      publish: INSERT INTO posts VALUES (:post, :title)
      comment: INSERT INTO comments VALUES (:post, :id, :body)
      show: |
        SELECT title, comments.id, body FROM posts JOIN comments ON post = posts.id
        WHERE posts.id = :post ORDER BY comments.id DESC LIMIT 10
    cql:
      setup: |
        CREATE TABLE posts (id bigint PRIMARY KEY, title text);
        CREATE TABLE comments (post bigint, id bigint, body text, PRIMARY KEY (post, id))
          WITH CLUSTERING ORDER BY (id DESC)
      publish: INSERT INTO posts (id, title) VALUES (:post, :title)
      comment: INSERT INTO comments (post, id, body) VALUES (:post, :id, :body)
      show:
        - {run: 'SELECT title FROM posts WHERE id = :post', as: found}
        - run: SELECT id, body FROM comments WHERE post = :post LIMIT 10
          select: [':found.title', id, body]
    mongodb:
      setup: '{createIndexes: "comments", indexes: [{name: "newest", key: {post: 1, _id: -1}}]}'
      publish: *publish
      comment: '{insert: "comments", documents: [{_id: :id, body: :body, post: :post}]}'
      show:
        - &title {run: '{find: "posts", filter: {_id: :post}}', as: found}
        - run: '{find: "comments", filter: {post: :post}, sort: {_id: -1}, limit: 10}'
          select: [':found.title', _id, body]
  # A post's comments lie in buckets of up to 50, so the newest ten are in the last two.
  bucketed:
    sql:
      setup: |
        CREATE TABLE posts (id bigint PRIMARY KEY, title text);
        CREATE TABLE buckets (post bigint, first bigint, size int, comments text, PRIMARY KEY (post, first))
      publish: INSERT INTO posts VALUES (:post, :title)
      comment: |
        INSERT INTO buckets VALUES (
          :post,
          coalesce((SELECT max(first) FROM buckets WHERE post = :post AND size < 50), :id),
          1, :id || ' ' || :body)
        ON CONFLICT (post, first) DO UPDATE
        SET size = buckets.size + 1, comments = buckets.comments || ' ' || excluded.comments
      show:
        - {run: 'SELECT title FROM posts WHERE id = :post', as: found}
        - run: SELECT comments FROM buckets WHERE post = :post ORDER BY first DESC LIMIT 2
          split: ' '
          columns: [id, body]
          order-by: id desc
          limit: 10
          select: [':found.title', id, body]
    mongodb:
      setup: |
        {createIndexes: "buckets", indexes: [
          {name: "newest", key: {post: 1, first: -1}}, {name: "open", key: {post: 1, size: 1}}]}
      publish: *publish
      comment: |
        {update: "buckets", updates: [{
          q: {post: :post, size: {$lt: 50}}, upsert: true,
          u: {$push: {comments: {id: :id, body: :body}}, $inc: {size: 1}, $setOnInsert: {first: :id}}}]}
      show:
        - *title
        - run: |
            {find: "buckets", filter: {post: :post}, sort: {first: -1}, limit: 2,
             projection: {_id: 0, post: 0, first: 0, size: 0, comments: {$slice: -10}}}
          unnest: comments
          order-by: id desc
          limit: 10
          select: [':found.title', id, body]
