-- Runs the team's transform. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT o.dt, o.user_id, o.product_id,
       SUM(o.amount) AS total_amount,
       COUNT(DISTINCT o.order_id) AS order_cnt
FROM incoming o
WHERE o.dt = '${RUN_DATE}' AND o.status = 1
GROUP BY o.dt, o.user_id, o.product_id
