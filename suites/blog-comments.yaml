# Where does embedding a post's comments stop paying?
name: blog-comments
workload: # the same posts, with 1, 10 and 50 comments each on average, and far more on the popular
  - {extends: blog-comments, name: 1-few-comments, load: {publish: post, comment: 2%}}
  - {extends: blog-comments, name: 2-some-comments, load: {publish: post, comment: 20%}}
  - {extends: blog-comments, name: 3-many-comments}
records: 20k
rate: 200
warmup: 4s
duration: 8s
stores: [mongodb]
